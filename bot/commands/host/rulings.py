"""The host's rulings: on a held step (`approve`, `2 right`), and on those already published."""

import re
from math import ceil

from bot.commands.arguments import named_episodes, the_episode, without_filler
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.host.rounds import round_of
from bot.commands.host.ruling_numbers import VERDICT, VERDICTS, NumberRange, names_episode, spans_in
from bot.commands.order import Declined, Order, answer
from bot.commands.paging import take_page
from bot.commands.recusal import keep_out
from bot.referee import dockets, host_news, retakes, steps
from bot.referee.episodes import episode_facts, latest_step
from bot.referee.rulings import published, remember_rulings, reviewed, ruling_facts
from bot.store.models import Episode, RulingRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json

_RULING = re.compile(rf"\b(\d{{1,4}}(?: (?:and |& )?\d{{1,4}}){{0,50}}) (?:is |are )?({VERDICT})\b")
_JOINING = re.compile(r"\b(approved?|and|but|except|mark|number|rest|otherwise)\b")


def speaks_of_rulings(line: str) -> bool:
    """Also true of a ruling that we cannot read, so that it stops an `approve` beside it."""
    return bool(re.search(r"\d", line) and re.search(rf"(?i)\b({VERDICT})\b", line))


@host_command("approve", "rulings", Who.HOST_IF_CHECKED, "approved")
def approve(work: Work, order: Order) -> Json:
    """Proposals that the host does not mention stand."""
    words = without_filler(re.sub(r"\)|\s[-=–—]+\s", " ", order.words))
    rulings: dict[int, bool] = {}
    for numbers, verdict in _RULING.findall(words):
        for number in map(int, re.findall(r"\d+", numbers)):
            if rulings.setdefault(number, VERDICTS[verdict]) != VERDICTS[verdict]:
                raise Declined("both_ways", number=number)
    rest = _JOINING.sub(" ", _RULING.sub(" ", words)).strip()
    if rest and (order.by_mail or rest.isdecimal()):
        raise Declined("ruling_not_understood", words=order.words)
    step = held_step(work, order, rest)
    for number in rulings:
        listed_answer(step, number)
    if step.episode.paused_at:
        raise Declined("resume_first", step.episode)
    covered = dockets.covered_by(step, rulings, order.host)
    if not dockets.is_all(step, covered):
        dockets.note_rulings(step, rulings, covered)
        remember_rulings(work, dockets.listed(step, covered))
        docket = dockets.show_to(step, order.host)
        return answer("more_to_rule", step.episode, ruled=len(covered), docket=docket)
    with steps.guarded(work, step.episode):
        steps.release(work, step, rulings)
    if step.state == "held":
        return answer("could_not_go_on", step.episode)
    remember_rulings(work, docket := dockets.listed(step, covered))
    host_news.tell_ruled(work, step, order.host)
    known_as = {number: row.number for number, row in reviewed(work, step).items()}  # to `overrule`
    return answer("ruled", step.episode, docket=docket, numbers=list(map(known_as.get, covered)))


@host_command("rulings", "rulings", Who.HOST_IF_CHECKED, in_a_reply="", only_asks=True)
def list_published(work: Work, order: Order) -> Json:
    """A bare number is an episode's, so a page must be called one."""
    words, page = take_page(order.words) if "page" in order.words.lower() else (order.words, 1)
    episode = the_episode(work, order, words)
    keep_out(work, order, episode)
    every, most = published(work, episode), dockets.MOST_LISTED
    most = most if episode.crowd else max(len(every), 1)
    pages = ceil(len(every) / most)
    page = min(page, pages or 1)
    rulings = [ruling_facts(row) for row in every[(page - 1) * most : page * most]]
    return answer("rulings", episode, rulings=rulings, page=page, pages=pages)


@host_command(
    "overrule", "rulings", Who.HOST_IF_CHECKED, confirmed=Confirmed.ALWAYS, in_a_reply="<numbers>"
)
def overrule(work: Work, order: Order) -> Json:
    """Any number of rulings, on one line or several, make one retake."""
    lines = [spans_in(line) for line in order.words.split("\n")]
    if not all(spans for spans, _ in lines):
        raise Declined("which_ruling")
    episode = _episode_of(work, order, [rest for _, rest in lines])
    keep_out(work, order, episode)
    named = _named_rulings(work, order, episode, [span for spans, _ in lines for span in spans])
    if episode.paused_at:
        raise Declined("resume_first", episode)
    overruling = retakes.plan(work, named)
    order.confirm("overrule", episode, **_preview(work, order, overruling))
    host_news.tell_overruled(work, episode, order.host, overruling.facts())
    retakes.retake(work, overruling, order.host or host_news.SHELL)
    return answer("overruled", episode, **overruling.facts())


def _episode_of(work: Work, order: Order, rests: list[str]) -> Episode:
    """What follows the numbers on any line must name the one episode, or be mere courtesy."""
    if unread := next((rest for rest in rests if not names_episode(rest)), None):
        raise Declined("not_a_ruling", words=unread)
    naming = [rest for rest in rests if without_filler(rest)] or [""]
    first, *others = {the_episode(work, order, rest) for rest in naming}
    if others:
        raise Declined("which_episode", episodes=[episode_facts(e) for e in (first, *others)])
    return first


def _named_rulings(
    work: Work, order: Order, episode: Episode, spans: list[NumberRange]
) -> list[RulingRow]:
    """Both ends of a range must stand. Between them, an earlier retake may have left gaps."""
    standing = {row.number or 0: row for row in published(work, episode)}
    if unknown := sorted({end for span in spans for end in (span.first, span.last)} - {*standing}):
        raise Declined("no_such_ruling", episode, numbers=unknown, standing=bool(standing))
    named = {}
    for span in set(spans):
        for number, row in standing.items():
            if span.first <= number <= span.last:
                if span.right == row.right:
                    by = host_news.who(work, row.overruled_by, order.host)
                    raise Declined("already_so", number=number, right=row.right, by=by)
                named[number] = row
    return list(named.values())


def _preview(work: Work, order: Order, overruling: retakes.Overruling) -> dict[str, Json]:
    """It says who has overruled one before, lest a second host undo that by accident."""
    named = [*overruling.rescored, *overruling.later]
    return overruling.facts() | {
        "steps": len(retakes.split_at(work, overruling.step)[1]),
        "round": round_of(work, overruling.step),
        "would_count": overruling.would_count,
        "changed_before": host_news.overrulers(work, named, order.host),
    }


def listed_answer(step: StepRow, number: int) -> Json:
    review = step.review or []
    if not 1 <= number <= len(review):
        raise Declined("no_such_answer", number=number, listed=len(review))
    return review[number - 1]


def held_step(work: Work, order: Order, words: str) -> StepRow:
    """By mail, only the step that the answered mail listed: its numbers mean nothing elsewhere."""
    if order.by_mail:
        if about := order.step.episode if order.step else order.episode:
            keep_out(work, order, about)
        if order.step is None:
            raise Declined("nothing_to_rule")
        if order.step.state != "held":
            raise _too_late(work, order.step, order.host)
        return order.step
    held = held_steps(work, named_episodes(work, words))
    if len(held) > 1:
        raise Declined("which_episode", episodes=[episode_facts(step.episode) for step in held])
    if not held:
        raise Declined("nothing_to_rule")
    return held[0]


def _too_late(work: Work, step: StepRow, host: str | None) -> Declined:
    settled = host_news.what_settled(work, step, host)
    if step.state == "void":
        return Declined("step_set_aside", step.episode, **settled)
    rows = list(reviewed(work, step).values())[: dockets.MOST_LISTED]
    return Declined(
        "already_ruled",
        step.episode,
        rulings=[ruling_facts(row) for row in rows],
        changed_before=host_news.overrulers(work, rows, host),
        **settled,
    )


def held_steps(work: Work, episodes: list[Episode]) -> list[StepRow]:
    latest = (latest_step(work, episode) for episode in episodes)
    return [step for step in latest if step and step.state == "held"]
