"""The desk as a host reaches it by mail."""

from bot.commands.attachments import Files, take_attachments
from bot.commands.from_hosts.answering import answer_person
from bot.commands.from_hosts.other_words import left_out
from bot.commands.from_hosts.run_lines import Result, run_commands
from bot.commands.from_hosts.verdicts import with_verdicts
from bot.commands.host.rulings import held_steps
from bot.commands.host.status import status
from bot.commands.order import Order, answer
from bot.commands.table import show_help, suggest
from bot.mail.outbox import desk_token, post
from bot.reading.reply import says_only_thanks
from bot.referee import timers
from bot.referee.dockets import docket
from bot.referee.episodes import under_way
from bot.referee.host_names import host_name
from bot.referee.reply import Handled, Reply
from bot.store import single_runs
from bot.store.models import Episode, StepRow, Token
from bot.store.work import Work
from rules.engine.codec import Json


def answer_host(work: Work, reply: Reply, token: Token, files: Files) -> Handled:
    order = Order(
        "",
        token.episode,
        token.step,
        by_mail=True,
        host=reply.mail.sender,
        arrived_at=reply.row.arrived_at,
    )
    if token.correspondent_id:
        result = answer_person(work, reply, token, order)
        if not result.answers:
            return Handled.IGNORED
        _send_answers(work, reply, result, result.answers)
        return Handled.PLAYED if result.done else Handled.ANSWERED
    imported = take_attachments(work, order, files, reply.words)
    pending = (token.pending or {}).get("commands", [])
    own_names = [reply.mail.sender_name, host_name(work, reply.mail.sender) or ""]
    result = run_commands(work, with_verdicts(reply, token.step), order, pending, own_names)
    if imported:
        result.answers = [each for each in result.answers if not _asks_for_a_sheet(each)]
    token.pending = None if result.done else token.pending
    step = token.step if token.step and token.step.state == "held" else None
    step = step if step and result.episode in (token.episode, step.episode) else None
    is_due = imported or result.answers or token.pending or step
    if not is_due and says_only_thanks(reply.parsed, reply.names):
        return Handled.IGNORED
    answers = [*imported, *result.answers] or _no_command(reply, token, step)
    answers += left_out(result.other_words, reply.names, bool(imported or result.answers))
    if "status" in result.done:
        step = step or _lone_listed_step(work, answers)
    if result.pending or not result.done:
        _leave_time_to_try_again(work, reply, result.episode or token.episode)
    _send_answers(work, reply, result, answers, step)
    return Handled.PLAYED if result.answers or imported else Handled.ANSWERED


def _leave_time_to_try_again(work: Work, reply: Reply, episode: Episode | None) -> None:
    """A ruling that came in time may need mending or confirming, and a single run says so late."""
    if episode and single_runs.are_in_use(work):
        for timer in timers.timers_of(episode, "ruling", "protest"):
            timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)


def _asks_for_a_sheet(given: Json) -> bool:
    """As "league import" does, or "members add" with nothing after it."""
    is_bare = given["kind"] == "desk_which_members" and not given["fields"]["given"]
    return is_bare or given["kind"] in ("desk_attach_league", "desk_attach_questions")


def _send_answers(
    work: Work, reply: Reply, result: Result, answers: list[Json], step: StepRow | None = None
) -> None:
    fresh = desk_token(work, reply.mail.sender, result.episode, step)
    if result.pending:
        fresh.pending = {"commands": result.pending}
        answers.append(answer("confirm_by_mail"))
    facts = {"answers": answers, "welcome": False, "about": result.about}
    post(work, reply.mail.sender, "desk", facts, token=fresh, answering=reply.mail.message_id)


def _no_command(reply: Reply, token: Token, held: StepRow | None) -> list[Json]:
    if token.pending:
        return [answer("not_confirmed")]
    return [answer("still_to_rule")] if held else [answer("no_command"), suggest(reply.words)]


def send_fresh_desk(work: Work, host: str, why: str, answering: str | None = None) -> None:
    answers = [
        answer(why),
        status.run(work, Order(by_mail=True, host=host)),
        show_help.run(work, Order()),
    ]
    token = desk_token(work, host, step=_lone_listed_step(work, answers))
    facts = {"answers": answers, "welcome": why == "welcome", "about": None}
    post(work, host, "desk", facts, token=token, answering=answering)


def _lone_listed_step(work: Work, answers: list[Json]) -> StepRow | None:
    """A status that lists one held step's answers can be ruled on, like the mail that held it."""
    held = held_steps(work, under_way(work))
    listed = [
        standing["docket"]
        for given in answers
        if given["kind"] == "desk_status"
        for standing in given["fields"]["episodes"]
    ]
    return held[0] if len(held) == 1 and docket(held[0]) in listed else None


def welcome_new_hosts(work: Work) -> None:
    welcomed = work.recall("welcomed").get("hosts", [])
    for host in work.config.bot.hosts:
        if host not in welcomed:
            send_fresh_desk(work, host, "welcome")
    work.remember("welcomed", hosts=list(work.config.bot.hosts))
