"""The middle of a long part is kept from the parser, which must change nothing but the memory."""

import tracemalloc
from email import message_from_bytes
from email.message import EmailMessage
from email.policy import SMTP
from random import Random

import pytest

from bot.reading.body import parts
from bot.reading.body.mime import parse_body

TEXT = "".join(f"Zoë = {n}\n" + "\n" * (n % 7 == 0) + "-- \n" * (n % 90 == 0) for n in range(200))


def mail_with(files):
    mail = EmailMessage(SMTP)
    mail.set_content("Paris, 42")
    for content, options in files:
        mail.add_attachment(content, filename="a", **options)
    return mail.as_bytes()


@pytest.mark.parametrize("line_break", [b"\r\n", b"\n"])
@pytest.mark.parametrize("is_cut_off", [False, True])
def test_each_part_comes_out_whole_wherever_the_pieces_end(monkeypatch, line_break, is_cut_off):
    files = [(TEXT, {"cte": each}) for each in ("8bit", "base64", "quoted-printable")]
    raw = mail_with(files).replace(b"\r\n", line_break)[: -200 if is_cut_off else None]
    expected = [each.get_payload(decode=True) for each in message_from_bytes(raw).get_payload()]
    for size in range(1, 200, 7):
        monkeypatch.setattr(parts, "_PIECE", size)
        assert [each.content() for each in parts.take_apart(raw).children()] == expected


def test_a_photo_is_not_copied():
    raw = mail_with([(Random(1).randbytes(4_000_000), {"maintype": "image", "subtype": "png"})])
    tracemalloc.start()
    body = parse_body(raw)
    names = [name for name, _ in body.files()]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (body.text.strip(), names) == ("Paris, 42", ["a"])
    assert peak < len(raw) / 3
