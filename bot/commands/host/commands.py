"""The one table of host commands, and running a text of them from mail or the shell."""

import re
from dataclasses import dataclass, field, replace

from bot.commands.host import (
    coming,
    episodes,
    exchanges,
    opening,
    people,
    posts,
    questions,
    recap,
    recusal,
    rulings,
    seats,
    set_aside,
    status,
)
from bot.commands.host.lines import Finder
from bot.commands.host.order import (
    Command,
    Declined,
    Order,
    Unconfirmed,
    answer,
    episode_of,
    without_filler,
)
from bot.commands.player.finding import is_hedged
from bot.questions.bank import OutOfQuestions
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json

MOST_COMMANDS = 20


def show_help(work: Work, order: Order) -> Json:
    return answer("help", groups=[[title, list(group)] for title, group in _GROUPS.items()])


# Each is described by the template macro `help_<name>`, with _ for a space.
_GROUPS: dict[str, dict[str, Command]] = {
    "rulings": {
        "approve": rulings.rule,
        "throw out": coming.throw_out,
        "rulings": rulings.list_published,
        "overrule": rulings.overrule,
    },
    "episodes": {
        "open": opening.open_episode,
        "schedule": opening.schedule,
        "status": status.status,
        "extend": episodes.extend,
        "close": episodes.close,
        "pause": episodes.pause,
        "resume": episodes.resume,
        "cancel": episodes.cancel,
        "preview": coming.preview,
        "swap": coming.swap,
    },
    "players": {
        "nudge": seats.nudge,
        "move for": seats.move_for,
        "replace": seats.replace,
        "autoplay": seats.autoplay,
    },
    "people": {
        "tell": exchanges.tell,
        "say": posts.say,
        "digest": posts.preview_digest,
        "post digest": posts.post_digest,
        "recap": recap.give_recap,
        "ban": people.ban,
        "unban": people.unban,
        "forget": people.forget,
    },
    "questions": questions.COMMANDS,
    "faults": {
        "set aside": set_aside.list_set_aside,
        "retry": set_aside.retry,
        "dismiss": set_aside.dismiss,
    },
    "other": {"help": show_help},
}
COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}
_FINDER = Finder(COMMANDS)


@dataclass
class Result:
    answers: list[Json] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    """The commands that were carried out."""
    pending: list[Json] = field(default_factory=list)
    """Those that wait for "confirm"."""
    about: str | None = None
    """The first command's name."""
    episode: Episode | None = None
    """What the last command was about, and so what the next is."""


def run_commands(work: Work, text: str, context: Order, pending: list[Json]) -> Result:
    """A command begins its line. Other lines are chatter. "confirm" runs those `pending`."""
    result = Result(episode=context.episode)
    found = _FINDER.commands_in(text)[:MOST_COMMANDS]
    if pending and not found and re.match(r"(?i)\W*yes\W*(please\W*)?(\n|$)", text):
        found = [("confirm", "")]
    for name, words in found:
        if name == "approve" and found[0][0] == "throw out":
            result.answers.append(answer("throw_out_first"))  # it would publish the question
        elif name != "confirm":
            _run(work, name, replace(context, words=words, episode=result.episode), result)
        elif not pending:
            result.answers.append(answer("nothing_to_confirm"))
        elif is_hedged(text) or not _only_names(words, pending):
            result.answers.append(answer("not_confirmed"))
        else:
            for asked in pending:
                episode = episode_of(work, asked["preview"], context.episode)
                order = replace(
                    context, words=asked["words"], episode=episode, confirmed=asked["preview"]
                )
                _run(work, asked["name"], order, result)
            pending = []
    return result


def _only_names(words: str, pending: list[Json]) -> bool:
    """As in "confirm the overrule, please", and not "confirm with Bob first"."""
    named = " ".join(f"{asked['name']} {asked['words']} yes that go ahead" for asked in pending)
    return set(without_filler(words).split()) <= set(without_filler(named).split())


def _run(work: Work, name: str, order: Order, result: Result) -> None:
    result.about = result.about or name
    try:
        with work.db.begin_nested():
            recusal.admit(work, name, order)
            result.answers.append(COMMANDS[name](work, order))
        result.done.append(name)
    except OutOfQuestions as kind:
        result.answers.append(answer("bank_empty", wanted=str(kind)))
    except Declined as declined:
        result.answers.append(declined.answer)
        if isinstance(declined, Unconfirmed):
            result.pending.append({"name": name, "words": order.words, "preview": declined.answer})
    result.episode = episode_of(work, result.answers[-1], order.episode)
