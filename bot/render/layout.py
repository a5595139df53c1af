"""Lays out a mail's text and HTML parts, within the size that every client shows whole."""

from binascii import b2a_qp
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.render.credits import Credited, credits_for, with_links
from bot.render.marks import as_text, marked, plain
from bot.render.voice import Voice
from rules.engine.codec import Json

LARGEST_BODY = 76_000
"""In encoded bytes. With its headers, a mail stays under 80 KB."""


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    html: str | None = None

    @property
    def size(self) -> int:
        encoded = b2a_qp(f"{self.text}{self.html or ''}".encode())
        return len(encoded) + encoded.count(b"\n")


def lay_out(
    voice: Voice,
    template: str,
    facts: dict[str, Json],
    most: int = LARGEST_BODY,
    credited: Sequence[Credited] = (),
) -> Letter:
    versions = _smaller_versions(voice, template, facts, credited)
    return next(each for each in versions if each.size <= most)


def _smaller_versions(
    voice: Voice, template: str, facts: dict[str, Json], credited: Sequence[Credited]
) -> Iterator[Letter]:
    """The mail with its drawings, then without, then as text alone, then with its middle cut."""
    for with_html in (True, False):
        say = voice.say(with_html)
        subject, body = say.letter(template, facts)
        for credit in credits_for(plain(body), credited) if credited else ():
            line = voice["question_credit"](credit)
            body += f"\n\n{marked(line, f'<small>{with_links(line)}</small>')}"
        if "as_member" in facts:
            body += f"\n\n{say['how_to_leave'](facts['as_member'])}"
        text = as_text(body) + "\n"
        yield Letter(subject, text, say.html_part(body, facts | {"subject": subject}))
    yield Letter(subject, text)
    kept = min(len(text), LARGEST_BODY) // 2
    while kept := kept * 9 // 10:
        yield Letter(subject, f"{text[:kept]}\n\n{voice['left_out']()}\n\n{text[-kept:]}")
