"""An episode's story as Markdown or BBCode, for a host to paste into a forum."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path

from jinja2 import Environment

from bot.referee.episodes import episode_facts
from bot.render.credits import credited_in, credits_for, split_at_links
from bot.render.environments import environment, with_fallback
from bot.render.transcript import fit_to_publish, paragraphs, scenes, seal
from bot.render.voice import Voice
from bot.store.models import Episode
from bot.store.work import Work

_MARKDOWN_MARKS = (
    r"[\\`*_\[\]{}|~^$#@=]",
    r"^[-+]",  # a list or a rule
    r"[.:](?=[^\W\d_])|:(?=[/+-]|\w+:)",  # a bare link, or an emoji's name
)
_MARKDOWN_MARK = re.compile("|".join(_MARKDOWN_MARKS))
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_BBCODE_LOOK_ALIKES = {"[": "［", "]": "］", "<": "＜", "://": "：//", "www.": "www．"}


def as_markdown(text: str) -> str:
    unmarked = _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_MARK.sub(r"\\\g<0>", text))
    return escape(unmarked, quote=False)


def as_bbcode(text: str) -> str:
    """Swaps tag characters for look-alikes, since forums share no way to escape them."""
    for mark, look_alike in _BBCODE_LOOK_ALIKES.items():
        text = text.replace(mark, look_alike)
    return text


FORMATS: dict[str, Callable[[str], str]] = {"markdown": as_markdown, "bbcode": as_bbcode}


@cache
def _environment(own: Path | None, format_: str) -> Environment:
    """An environment that escapes every value for this format."""
    return environment(f"recap-{format_}", own, finalize=lambda value: FORMATS[format_](str(value)))


def _keeping_links(line: str, format_: str) -> str:
    return "".join(p if is_url else FORMATS[format_](p) for p, is_url in split_at_links(line))


def recap(work: Work, episode: Episode, format_: str) -> str:
    public = fit_to_publish(episode_facts(episode))
    events = [event for scene in scenes(work, episode) for event in scene.events]

    def word(own: Path | None) -> str:
        voice = Voice(episode.show, public["names"], own=own)
        blocks = [
            (kind, [line.text for line in lines])
            for paragraph in paragraphs(voice, events)
            for kind, lines in groupby(paragraph, lambda line: line.kind)
        ]
        template = _environment(own, format_).get_template(f"recap/{format_}.j2")
        facts = {"episode": public, "blocks": blocks, "bot_name": work.config.bot.name}
        told = " ".join(line for _, lines in blocks for line in lines)
        owed = map(voice["question_credit"], credits_for(told, [credited_in(episode)]))
        story = template.render(seal(episode) | facts, voice=voice).strip()
        return "\n\n".join([story, *(_keeping_links(line, format_) for line in owed)])

    return with_fallback(work.config.bot.templates, word)
