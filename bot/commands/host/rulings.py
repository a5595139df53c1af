"""The host's rulings: on a held step (`approve`, `2 right`), and on those already published."""

import re

from bot.commands.arguments import named_episodes, the_episode, without_filler
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.recusal import keep_out
from bot.referee import retakes, steps
from bot.referee.episodes import episode_facts, latest_step
from bot.referee.rulings import published, remember_rulings, ruling_facts
from bot.store.models import Episode, StepRow
from bot.store.work import Work
from rules.engine.codec import Json

_VERDICTS = {"right": True, "correct": True, "wrong": False, "incorrect": False}
VERDICT = "|".join(_VERDICTS)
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
            if rulings.setdefault(number, _VERDICTS[verdict]) != _VERDICTS[verdict]:
                raise Declined("both_ways", number=number)
    rest = _JOINING.sub(" ", _RULING.sub(" ", words)).strip()
    if rest and (order.by_mail or rest.isdecimal()):
        raise Declined("ruling_not_understood", words=order.words)
    step = held_step(work, order, rest)
    for number in rulings:
        listed_answer(step, number)
    if step.episode.paused_at:
        raise Declined("resume_first", step.episode)
    with steps.guarded(work, step.episode):
        steps.release(work, step, rulings)
    if step.state == "held":
        return answer("could_not_go_on", step.episode)
    remember_rulings(work, step.review or ())
    return answer("ruled", step.episode, docket=step.review)


@host_command("rulings", "rulings", Who.HOST_IF_CHECKED, in_a_reply="", only_asks=True)
def list_published(work: Work, order: Order) -> Json:
    episode = the_episode(work, order, order.words)
    keep_out(work, order, episode)
    rulings = [ruling_facts(row) for row in published(work, episode)]
    return answer("rulings", episode, rulings=rulings)


@host_command(
    "overrule", "rulings", Who.HOST_IF_CHECKED, confirmed=Confirmed.ALWAYS, in_a_reply="<digits>"
)
def overrule(work: Work, order: Order) -> Json:
    words = without_filler(order.words)
    found = re.fullmatch(
        rf"(?:ruling |number )?r?(\d{{1,6}})(?: (?:as |to )?({VERDICT}))?(?: in\b)?(.*)", words
    )
    if not found:
        raise Declined("which_ruling")
    episode = the_episode(work, order, found[3])
    keep_out(work, order, episode)
    ruling = next((row for row in published(work, episode) if row.number == int(found[1])), None)
    if ruling is None:
        raise Declined("which_ruling")
    if found[2] and _VERDICTS[found[2]] == ruling.right:
        raise Declined("already_so", number=ruling.number, right=ruling.right)
    if episode.paused_at:
        raise Declined("resume_first", episode)
    order.confirm("overrule", episode, **retakes.consequences(work, ruling))
    retakes.retake(work, ruling)
    return answer("overruled", episode, ruling=ruling_facts(ruling))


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
        if order.step and order.step.state == "void":
            raise Declined("step_set_aside")
        if order.step is None or order.step.state != "held":
            raise Declined("already_ruled" if order.step else "nothing_to_rule")
        return order.step
    held = held_steps(work, named_episodes(work, words))
    if len(held) > 1:
        raise Declined("which_episode", episodes=[episode_facts(step.episode) for step in held])
    if not held:
        raise Declined("nothing_to_rule")
    return held[0]


def held_steps(work: Work, episodes: list[Episode]) -> list[StepRow]:
    latest = (latest_step(work, episode) for episode in episodes)
    return [step for step in latest if step and step.state == "held"]
