import encodings
import pkgutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config import Bot
from bot.intake.screening import screen
from bot.mail.message import Incoming
from bot.reading.parsed import ParsedMail


@pytest.mark.parametrize(
    ("header", "sender", "name"),
    [
        ("Ann <Ann@B.example>", "ann@b.example", "Ann"),
        ("Smith, Ann <a@b.example>", "a@b.example", "Smith, Ann"),
        ("x@y.example <a@b.example>", "a@b.example", "x@y.example"),
        ('"<x@y.example>" <a@b.example>', "a@b.example", "<x@y.example>"),
        ("=?utf-8?q?Zo=C3=AB?= <a@b.example>", "a@b.example", "Zoë"),
        ("Zoë <a@b.example>", "a@b.example", "Zoë"),
        ("a@b.example (Ann)", "a@b.example", ""),
        ("a@", "", ""),
        ("a@b.example, c@d.example", "", ""),
    ],
)
def test_the_sender(header, sender, name):
    mail = Incoming(f"From: {header}\r\n\r\nhi".encode())
    assert (mail.sender, mail.sender_name) == (sender, name)


HEADERS = st.sampled_from([b"From", b"Subject", b"Message-ID", b"In-Reply-To", b"To"])
PIECES = st.sampled_from([b"=?utf-8?b?", b"=?x?q?", b"?=", b"<", b">", b"@", b'"', b"=0A", b"\xff"])
VALUES = st.lists(PIECES | st.binary(max_size=6), max_size=8).map(b"".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(HEADERS, VALUES), max_size=5))
def test_no_header_raises_or_yields_a_line_break(headers):
    mail = Incoming(b"".join(b"%s: %s\r\n" % header for header in headers) + b"\r\nhi")
    read = [mail.sender, mail.sender_name, mail.subject, mail.message_id or "", mail.fingerprint]
    bot = Bot(address="bot@example.test", list="all@example.test", hosts=["host@example.test"])
    read += [*mail.tokens(bot.address), screen(ParsedMail(mail), bot) or ""]
    assert len("".join(read).encode().splitlines()) == 1


@pytest.mark.parametrize("payload", ["+2AA-", "=5Cud800", "=00=D8", "=FF=FE=00", "xn--a-"])
def test_no_charset_makes_a_header_raise_or_hides_its_token(payload):
    for codec in pkgutil.iter_modules(encodings.__path__):
        word = f"=?{codec.name}?q?{payload}?="
        mail = Incoming(f"From: {word} <a@b.example>\nSubject: {word} [ref {'a' * 12}]\n".encode())
        assert mail.sender_name.encode() in mail.subject.encode()
        assert mail.tokens("bot@example.test") == {"a" * 12}
