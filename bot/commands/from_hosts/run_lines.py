"""Running all the commands in a host's text, each in the light of the one before."""

import re
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from bot.commands.arguments import without_filler
from bot.commands.command import Command, Request
from bot.commands.from_hosts.lines import MOST_COMMANDS, commands_in
from bot.commands.order import Declined, Order, Unconfirmed, answer
from bot.commands.running import as_confirmed, carry_out, is_hedged
from bot.commands.table import HOST_COMMANDS, confirm
from bot.questions.bank import OutOfQuestions
from bot.questions.faults import BadQuestion
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json

_BARE_YES = re.compile(r"(?i)\W*yes\W*(please\W*)?(\n|$)")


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
    """Lines with no command are skipped. "confirm" runs those `pending`."""
    result = Result(episode=context.episode)
    found = commands_in(text)[:MOST_COMMANDS]
    if pending and not found and _BARE_YES.match(text):
        found = [Request(confirm)]
    for request in found:
        order = replace(context, words=request.words, episode=result.episode)
        if request.name == "approve" and found[0].name == "throw out":
            result.answers.append(answer("throw_out_first"))  # it would publish the question
        elif request.command is not confirm:
            _run(work, request.command, order, result)
        elif not pending:
            result.answers.append(confirm.run(work, order))
        elif not is_sure(text, request.words, pending):
            result.answers.append(answer("not_confirmed"))
        else:
            _run_pending(work, context, pending, result)
            pending = []
    return result


def is_sure(text: str, words: str, pending: list[Json]) -> bool:
    """So is "confirm the overrule, please", but not "confirm with Bob first" or "confirm?"."""
    named = " ".join(f"{asked['name']} {asked['words']} yes that go ahead" for asked in pending)
    only_names = set(without_filler(words).split()) <= set(without_filler(named).split())
    return only_names and not is_hedged(text)


def _run_pending(work: Work, context: Order, pending: list[Json], result: Result) -> None:
    for asked in pending:
        order = replace(context, episode=_episode_of(work, asked["preview"], context.episode))
        _run(work, HOST_COMMANDS[asked["name"]], as_confirmed(order, asked), result)


def _run(work: Work, command: Command, order: Order, result: Result) -> None:
    result.about = result.about or command.name
    try:
        result.answers.append(carry_out(work, command, order))
        result.done.append(command.name)
    except OutOfQuestions as kind:
        result.answers.append(answer("bank_empty", wanted=str(kind)))
    except BadQuestion as fault:
        result.answers.append(answer("bad_question", fault=fault.facts))
    except Declined as declined:
        result.answers.append(declined.answer)
        if isinstance(declined, Unconfirmed):
            result.pending.append(declined.pending)
    result.episode = _episode_of(work, result.answers[-1], order.episode)


def _episode_of(work: Work, given: Json, otherwise: Episode | None) -> Episode | None:
    """The episode that an answer is about. One that tells of several is about none."""
    fields = given["fields"]
    listed = [each.get("episode", each) for each in fields.get("episodes", [fields])]
    named = [each for each in listed if each and each.keys() >= {"show", "number"}]
    if len(named) != 1:
        return None if named else otherwise
    show, number = named[0]["show"], named[0]["number"]
    return work.db.scalar(select(Episode).filter_by(show=show, number=number))
