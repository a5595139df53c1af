"""Finds the credits that a mail, page or recap owes: those of the questions that its words show.

It goes by the finished words, so it holds for any show, and for a host's own templates.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup
from sqlalchemy import select, tuple_

from bot.addresses import TYPED_ADDRESS
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json, walk

Credited = Mapping[str, Sequence[str]]
"""The texts of questions, by their credit."""
_LAYOUT = re.compile(r"\W+")
_URL = re.compile(r"(https?://[A-Za-z0-9./-]*[A-Za-z0-9/])")


def credited_in(episode: Episode) -> Credited:
    """Of all that it has drawn, and of its qualifier or paper."""
    found = {credit: list(texts) for credit, texts in (episode.credited or {}).items()}
    paper = episode.opening.get("paper") or {}
    for question in (episode.opening.get("qualifier"), *paper.get("questions", ())):
        if question and question.get("credit"):
            found.setdefault(question["credit"], []).append(question["text"])
    return found


def credited_in_mail(work: Work, episode: Episode | None, facts: Json) -> list[Credited]:
    """For its own episode, and each other that its facts name, as a digest's do."""
    named = {
        (each["show"], each["number"])
        for each in walk(facts)
        if isinstance(each, dict) and "phase" in each and "show" in each and "number" in each
    }
    episodes = [episode] if episode else []
    if others := named.difference((each.show, each.number) for each in episodes):
        wanted = select(Episode).where(tuple_(Episode.show, Episode.number).in_(others))
        episodes += work.db.scalars(wanted)
    return [credited for each in episodes if (credited := credited_in(each))]


def credits_for(words: str, candidates: Iterable[Credited]) -> list[str]:
    pairs = [pair for credited in candidates for pair in credited.items()]
    shown = _bare(words) if pairs else ""
    return sorted({credit for credit, texts in pairs if any(_bare(t) in shown for t in texts)})


def _bare(text: str) -> str:
    """Without what layout or publishing may change."""
    return _LAYOUT.sub("", TYPED_ADDRESS.sub("", text) if "@" in text else text).casefold()


def split_at_links(text: str) -> list[tuple[str, bool]]:
    """Its pieces, and which are web addresses. Those need no escaping in any format."""
    return [(piece, place % 2 == 1) for place, piece in enumerate(_URL.split(text))]


def with_links(text: str) -> Markup:
    link = Markup('<a href="{0}">{0}</a>')
    return Markup().join(link.format(p) if is_url else p for p, is_url in split_at_links(text))
