"""Which strangers ask about the show."""

from email.message import EmailMessage
from pathlib import Path

import pytest

from bot.intake.asking import asks_about_the_show
from bot.mail.message import Incoming
from bot.reading.parsed import ParsedMail

CASES = [ln for ln in Path(__file__).with_name("strangers.txt").read_text().splitlines()[2:] if ln]


def asks(subject, body, headers=()):
    mail = EmailMessage()
    for name, value in {"From": "a@example.org", "Subject": subject, **dict(headers)}.items():
        mail[name] = value
    mail.set_content(body)
    return asks_about_the_show(ParsedMail(Incoming(mail.as_bytes())), ["Buzzpost", "Net Poker"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:40])
def test_a_strangers_mail(case):
    subject, _, body = case[1:].partition("|")
    assert asks(subject.strip(), body.strip().replace("//", "\n").replace(":\n", "://")) == (
        case[0] == "+"
    )


@pytest.mark.parametrize(
    "header",
    [
        ("X-Spam-Flag", "YES"),
        ("X-Spam-Status", "Yes, score=9"),
        ("X-MS-Exchange-Organization-SCL", "6"),
        ("List-Unsubscribe", "<mailto:x@example.org>"),
        ("Subject", "[SPAM] subscribe"),
    ],
)
def test_mail_that_is_marked_as_spam_never_asks(header):
    assert not asks("subscribe", "subscribe", [header])
