from datetime import UTC, datetime

import pytest

from bot.config import Bot
from bot.mail.message import Incoming
from bot.mail.outgoing import compose
from bot.simulate.demo.writing import parse, text_of
from bot.store.models import OutboxRow

TOKEN = "abcdefgh2345"
LONG_ID = f"<{'x' * 200}@example.org>"
TEXT = "A♠ = 11 \n.\nFrom here\n--=_buzzpost\n" + "é" * 2000 + "\n-- \nBuzzpost\n"


def composed(words, html=None, record=None):
    bot = Bot(address="d@example.org", hosts=["h@example.org"], list="l@example.org", name=words)
    row = OutboxRow(recipient="a@example.org", message_id="<1@example.org>", token=TOKEN)
    row.subject, row.text, row.in_reply_to = words, TEXT, LONG_ID
    return compose(
        row, bot, datetime(2030, 1, 1, tzinfo=UTC), html, record and {"record.json": record}
    )


@pytest.mark.parametrize(
    "words", ["Plain", 'Smith, "Ann" <x>', "Zoë", "クイズの時間" * 12, "é " * 90 + "z"]
)
def test_headers_read_back_and_keep_to_the_lengths_of_rfc_2047(words):
    raw = composed(words)
    mail, head = parse(raw), raw.partition(b"\r\n\r\n")[0]
    assert mail["Subject"] == f"{words} [ref {TOKEN}]"
    assert Incoming(raw).sender_name == words
    assert mail["Reply-To"].addresses[0].addr_spec == f"d+{TOKEN}@example.org"
    assert f"In-Reply-To: {LONG_ID}\r\n".encode() in head
    assert all(len(line) <= 76 for line in head.split(b"\r\n") if b"=?" in line)


@pytest.mark.parametrize(
    ("html", "record"), [(None, None), ("<p>é</p>", None), ("<p>é</p>", b"{}")]
)
def test_each_part_arrives_whole_in_seven_bits(html, record):
    raw = composed("Plain", html, record)
    mail = parse(raw)
    assert raw.isascii() and b"\n" not in raw.replace(b"\r\n", b"")
    assert max(map(len, raw.partition(b"\r\n\r\n")[2].splitlines())) <= 76
    assert not any(part.defects for part in mail.walk())
    assert text_of(mail) == TEXT
    assert ((part := mail.get_body(("html",))) and part.get_content()) == html
    attached = [(part.get_filename(), part.get_content()) for part in mail.iter_attachments()]
    assert attached == [("record.json", record)] * bool(record)
