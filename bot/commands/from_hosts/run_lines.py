"""Running all the commands in a host's text, each in the light of the one before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from bot.commands.arguments import without_filler
from bot.commands.command import Command, Request
from bot.commands.from_hosts.lines import MOST_COMMANDS, command_lines_in, read_text, runs_later
from bot.commands.from_hosts.riders import (
    left_waiting,
    not_kept,
    published,
    riders_by_command,
    riders_of,
    riding,
    waiting_to_confirm,
    with_riders,
)
from bot.commands.host.notes import note
from bot.commands.order import Declined, Order, Unconfirmed, answer
from bot.commands.running import as_confirmed, carry_out, is_hedged
from bot.commands.table import HOST_COMMANDS, confirm
from bot.questions.bank import OutOfQuestions
from bot.questions.faults import BadQuestion
from bot.referee.notes import NotePlace, WaitingNote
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
    other_words: list[str] = field(default_factory=list)


def run_commands(
    work: Work, text: str, context: Order, pending: list[Json], names: Sequence[str] = ()
) -> Result:
    """Lines with no command are skipped. "confirm" runs those `pending`. `names` may sign it."""
    read = read_text(text, names)
    result = Result(episode=context.episode, other_words=read.other_words)
    found, said = read.requests[:MOST_COMMANDS], "\n".join(read.outside_notes)
    if pending and all(each.command is note for each in found) and _BARE_YES.match(said):
        found = [Request(confirm), *found]
    try:
        if read.in_doubt:
            raise Declined("note_or_command", words=read.in_doubt)
        riders = riders_by_command(work, context, found)
    except Declined as declined:
        result.about, result.pending = note.name, pending
        result.answers.append(declined.answer)
        if any(each.command is not note for each in found):
            result.answers.append(answer("nothing_run"))
        return result
    if pending and None in riders and all(each.place == NotePlace() for each in riders[None]):
        _ask_again(work, pending, riders[None], result)
    else:
        _run_all(work, context, found, riders, pending, said, result)
    if unrun := [
        ln for each in found if each.command is note for ln in command_lines_in(each.words)
    ]:
        result.answers.append(answer("command_in_note", words=" ".join(unrun[0].split()[:4])))
    return result


def _run_all(
    work: Work,
    context: Order,
    found: list[Request],
    riders: dict[int | None, list[WaitingNote]],
    pending: list[Json],
    said: str,
    result: Result,
) -> None:
    throws_out = any(request.name == "throw out" for request in found)
    for at, request in sorted(enumerate(found), key=lambda each: runs_later(each[1])):
        order = replace(context, words=request.words, episode=result.episode)
        drafts = riders.get(at, [])
        if request.command is note and None not in riders:
            continue  # it rides with another
        if request.name == "approve" and throws_out:  # it would publish the question
            result.answers += [answer("throw_out_first"), *not_kept(request.name, drafts)]
        elif request.command is not confirm:
            _run(work, request.command, order, result, drafts)
        elif pending and is_sure(said, request.words, pending):
            _run_pending(work, context, with_riders(pending, drafts), result)
            pending = []
        else:
            refusal = answer("not_confirmed") if pending else confirm.run(work, order)
            result.answers += [refusal, *not_kept(request.name, drafts)]


def _ask_again(work: Work, pending: list[Json], drafts: list[WaitingNote], result: Result) -> None:
    """A note alone, in answer to a request to confirm, belongs with what is to be confirmed."""
    result.about, result.pending = note.name, with_riders(pending, drafts)
    result.answers += [asked["preview"] for asked in pending]
    result.answers += waiting_to_confirm(work, pending[0]["name"], drafts)


def is_sure(text: str, words: str, pending: list[Json]) -> bool:
    """So is "confirm the overrule, please", but not "confirm with Bob first" or "confirm?"."""
    named = " ".join(f"{asked['name']} {asked['words']} yes that go ahead" for asked in pending)
    only_names = set(without_filler(words).split()) <= set(without_filler(named).split())
    return only_names and not is_hedged(text)


def _run_pending(work: Work, context: Order, pending: list[Json], result: Result) -> None:
    for asked in pending:
        order = replace(context, episode=_episode_of(work, asked["preview"], context.episode))
        _run(
            work, HOST_COMMANDS[asked["name"]], as_confirmed(order, asked), result, riders_of(asked)
        )


def _run(
    work: Work, command: Command, order: Order, result: Result, drafts: list[WaitingNote]
) -> None:
    result.about = result.about or command.name
    with riding(work, drafts) as left:
        given, declined = _answer_to(work, command, order)
    result.answers.append(given)
    result.episode = _episode_of(work, given, order.episode)
    if declined is None:
        result.done.append(command.name)
        about = _episode_of(work, given, None) if drafts else None
        result.answers += published(work, about, [each for each in drafts if each not in left])
        result.answers += left_waiting(work, replace(order, episode=result.episode), left)
    elif isinstance(declined, Unconfirmed):
        result.pending += with_riders([declined.pending], drafts)
        result.answers += waiting_to_confirm(work, command.name, drafts)
    else:
        result.answers += not_kept(command.name, drafts)


def _answer_to(work: Work, command: Command, order: Order) -> tuple[Json, Exception | None]:
    """The answer, and what stopped the command, if anything."""
    try:
        return carry_out(work, command, order), None
    except OutOfQuestions as kind:
        return answer("bank_empty", wanted=str(kind)), kind
    except BadQuestion as fault:
        return answer("bad_question", fault=fault.facts), fault
    except Declined as declined:
        return declined.answer, declined


def _episode_of(work: Work, given: Json, otherwise: Episode | None) -> Episode | None:
    """The episode that an answer is about. One that tells of several is about none."""
    fields = given["fields"]
    listed = [each.get("episode", each) for each in fields.get("episodes", [fields])]
    named = [each for each in listed if each and each.keys() >= {"show", "number"}]
    if len(named) != 1:
        return None if named else otherwise
    show, number = named[0]["show"], named[0]["number"]
    return work.db.scalar(select(Episode).filter_by(show=show, number=number))
