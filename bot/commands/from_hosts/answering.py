"""A host's reply to a mail that was passed on. It is words for that person, unless it surely isn't.

At the desk, "Close call!" and "2 is right because..." would be commands. Here a line is one only
if it has a command's own form, whole.
"""

import re
from dataclasses import replace

from bot.commands.finder import Finder
from bot.commands.from_hosts.lines import MOST_COMMANDS, WRAPPED_FROM
from bot.commands.from_hosts.run_lines import Result, run_commands
from bot.commands.host.messages import send_words
from bot.commands.order import Declined, Order, answer
from bot.commands.speech import is_known, is_speech
from bot.commands.table import HOST_COMMANDS
from bot.referee.reply import Reply
from bot.store.models import Person, Token
from bot.store.work import Work

_PLEASE = r"\s*(?:please,? )?"
_MOVE_FOR = re.compile(rf"{_PLEASE}move for\b[^:]{{1,100}}:(.*)", re.IGNORECASE)
_ALLOWED = [command for command in HOST_COMMANDS.values() if command.in_a_reply is not None]
_PLAIN = Finder("reply_lead", {each: [f'{each.name} {each.in_a_reply} ["."]'] for each in _ALLOWED})


def answer_person(work: Work, reply: Reply, token: Token, order: Order) -> Result:
    person = work.db.get_one(Person, token.correspondent_id)
    words, commands = _split(work, order, reply.words)
    result = Result(episode=order.episode, about="tell")
    if words or not commands:
        try:
            result.answers.append(send_words(work, order, person, words, is_answer=True))
            result.done.append("tell")
        except Declined as declined:
            is_capped = declined.kind == "told_enough"
            if not is_capped or work.is_first_today(f"told {person.id} {order.host}"):
                result.answers.append(declined.answer)
    else:
        result.answers.append(answer("told_nothing", name=person.name))
    if result.answers and reply.parsed.body.has_files:
        result.answers.append(answer("files_not_sent"))
    for command in commands:
        if _MOVE_FOR.match(command) and token.step and token.step.state != "open":
            result.answers.append(answer("step_has_closed", step=token.step.number))
        else:
            # It is no request for rulings, so they do not bind to its step.
            ran = run_commands(work, command, replace(order, step=None), [])
            result.answers += ran.answers
            result.done += ran.done
            result.pending += ran.pending
    return result


def _split(work: Work, order: Order, text: str) -> tuple[str, list[str]]:
    """The words for the person, and each command."""
    words: list[str] = []
    commands: list[str] = []
    overrules: list[str] = []
    lines, runs_on = text.splitlines(), False
    for number, line in enumerate(lines):
        if is_speech(work, order, line):
            commands.append("\n".join(lines[number:]))
            break
        if move := _MOVE_FOR.match(line):
            commands.append(line)
            runs_on = len(line) > WRAPPED_FROM or not move[1].strip()
        elif runs_on := runs_on and bool(line.strip()):
            is_next = re.match(r"\s*\d+[.)] ", line) and not commands[-1].rstrip().endswith(":")
            commands[-1] += f"{';' if is_next else ''} {line}"
        elif (plain := _PLAIN.find(line)) and (
            not plain.words or is_known(work, order, plain.words)
        ):
            (overrules if plain.name == "overrule" else commands).append(line)
        else:
            words.append(line)
    if overrules:  # they are one batch
        commands.insert(0, "\n".join(overrules))
    return "\n".join(words).strip(), commands[:MOST_COMMANDS]
