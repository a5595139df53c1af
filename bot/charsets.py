"""Turns the bytes of a mail or a file into text."""

import codecs
from contextlib import suppress

# Clients put these labels on text in a wider charset.
_MEANT = {
    "us-ascii": "utf-8",
    "iso-8859-1": "windows-1252",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
}
_MARKS = {  # UTF-32's first, since one of them starts as one of UTF-16's does
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def decoded(content: bytes, label: str = "utf-8") -> str:
    """By its byte order mark, its label, UTF-8 or Windows-1252: the first that fits."""
    marked = [charset for mark, charset in _MARKS.items() if content.startswith(mark)]
    charsets = [*marked[:1], _MEANT.get(label, label), "utf-8", "windows-1252"]
    for errors in ("strict", "replace"):
        for charset in charsets:
            with suppress(ValueError, LookupError):
                return content.decode(charset, errors).removeprefix("\ufeff")
    raise AssertionError("UTF-8 fits anything, with replacements")
