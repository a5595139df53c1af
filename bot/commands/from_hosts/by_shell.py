"""The desk as a host reaches it from the shell. A running daemon sends what it leaves queued."""

from bot.commands.from_hosts.other_words import left_out
from bot.commands.from_hosts.run_lines import Result, run_commands
from bot.commands.order import Order, answer
from bot.commands.table import suggest
from bot.config import Config
from bot.fairness.sealing import refill_random_values
from bot.referee.rewinding import rewind_if_restored
from bot.render.environments import with_fallback
from bot.render.voice import Voice
from bot.store.work import Store, Work


def run_from_shell(store: Store, command: str) -> tuple[str, bool]:
    """The desk's answer, and whether the command was carried out."""
    refill_random_values(store)
    result = store.transact(_run, command)
    halted = any(each["kind"] == answer("could_not_go_on")["kind"] for each in result.answers)
    return worded(store.config, "events", result.answers), bool(result.done) and not halted


def worded(config: Config, macro: str, *args: object) -> str:
    bot = config.bot
    return with_fallback(
        bot.templates, lambda own: Voice(timezone=bot.timezone, own=own)[macro](*args)
    )


def _run(work: Work, command: str) -> Result:
    rewind_if_restored(work)
    pending = work.recall("shell").get("pending", [])
    result = run_commands(work, command, Order(), pending)
    work.remember("shell", pending=result.pending)
    other_words = left_out(result.other_words, (), bool(result.answers))
    if not result.answers:
        result.answers += [answer("no_command"), suggest(command)]
    result.answers += other_words
    if result.pending:
        result.answers.append(answer("confirm_in_shell"))
    return result
