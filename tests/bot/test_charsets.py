import pytest

from bot.charsets import decoded


@pytest.mark.parametrize(
    ("content", "label", "text"),
    [
        *(("\ufeffZoë".encode(marked), "iso-8859-1", "Zoë") for marked in ("utf-8", "utf-16-be")),
        *(("Zoë".encode(marked), "utf-8", "Zoë") for marked in ("utf-16", "utf-32")),
        ("Zoë".encode(), "us-ascii", "Zoë"),
        ("“Zoë”".encode("windows-1252"), "utf-8", "“Zoë”"),
        ("Москва".encode("koi8-r"), "koi8-r", "Москва"),
        *(("Zoë".encode(), label, "Zoë") for label in ("unknown", "base64", "", "a\0b")),
        ("Zoë".encode() + b"\x81", "unknown", "Zoë\ufffd"),
        (b"", "utf-8", ""),
    ],
)
def test_bytes_become_the_text_that_was_meant(content, label, text):
    assert decoded(content, label) == text
