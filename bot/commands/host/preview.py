"""`preview`: an episode's questions, round by round. What it shows is kept for that episode."""

import re

from sqlalchemy import select

from bot.commands.arguments import the_episode
from bot.commands.command import Who, host_command
from bot.commands.host.placing import rounds_meant
from bot.commands.host.plan_words import episode_in, split_place
from bot.commands.order import Declined, Order, answer
from bot.questions import reservations
from bot.questions.pack_rows import copy_starter_pack
from bot.questions.reservations import EpisodeKey, Kept
from bot.referee import seen_questions
from bot.referee.episodes import episode_facts, under_way
from bot.referee.numbering import next_number
from bot.referee.planning import drawing
from bot.referee.planning.filling import fill, still_due
from bot.referee.planning.rounds import Outline, settings_for
from bot.referee.seats import still_to_play
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import Plan, shortage
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.questions import Question, Round

_AFRESH = re.compile(r"(?i)\b(?:afresh|anew)\b")


@host_command("preview", "episodes", Who.HOST_NOT_QUIZZED, only_asks=True)
def preview(work: Work, order: Order) -> Json:
    """As in "net-poker 213". With "afresh", the bank chooses again what it had filled in."""
    words, afresh = _AFRESH.subn(" ", order.words.rstrip("?"))
    cells = split_place(re.sub(r"(?i)\b(?:questions|plan)\b", " ", words))
    copy_starter_pack(work)
    outline = Outline(work, _key(work, order, f"{cells.show} {cells.episode}", words))
    if not outline.rounds or (outline.episode and outline.is_past):
        return answer("preview", episode=outline.facts, questions=[])
    wanted = rounds_meant(outline, cells.round)
    if afresh:
        reservations.release_all(work, outline.key.rows, reservations.WAITING, ~Reservation.chosen)
    barred = seen_questions.by_players(work, outline.episode) if outline.episode else set()
    if outline.episode:
        drawing.release_seen(work, outline.episode, barred)
    fill(outline, barred)
    plan = reservations.kept(work, outline.key.rows, reservations.WAITING)
    rounds = [_round_facts(outline, round, plan) for round in wanted]
    rehearsed = Plan(
        outline.show, settings_for(work, outline.show, None), number=outline.key.number
    )
    return answer(
        "preview",
        episode=episode_facts(outline.episode) if outline.episode else outline.facts,
        questions=[item for round in rounds for item in round["questions"]],
        rounds=[round | {"questions": len(round["questions"])} for round in rounds],
        next=outline.next_instead,
        short=None if outline.episode else shortage(work, rehearsed),
    )


def _key(work: Work, order: Order, named: str, words: str) -> EpisodeKey:
    """The episode that is named, or else the one under way, or else the next that is planned."""
    show, number = episode_in(named)
    if show and number:
        return EpisodeKey(show.name, number)
    if show and re.search(r"(?i)\bnext\b", words):
        return EpisodeKey(show.name, next_number(work, show.name))
    live = [episode for episode in under_way(work) if episode.phase != "over" or not show]
    if any(show in (None, SHOWS.get(e.show)) and number in (None, e.number) for e in live):
        return drawing.key_of(
            the_episode(work, order, f"{show.name if show else ''} {number or ''}")
        )
    if show:
        return EpisodeKey(show.name, next_number(work, show.name))
    keys = map(
        EpisodeKey._make, work.db.execute(select(Reservation.show, Reservation.episode).distinct())
    )
    fitting = [
        k for k in keys if k.show in SHOWS and k.number == (number or next_number(work, k.show))
    ]
    if len(fitting) != 1:
        raise Declined("preview_which", shows=list(SHOWS))
    return fitting[0]


def _round_facts(outline: Outline, round: Round, plan: list[Kept]) -> Json:
    drawn = _in_hand(outline, round)
    line = [] if outline.is_over(round) else [each for each in plan if each.is_for(round)]
    due = 0 if outline.is_over(round) else still_due(outline, round)
    items = [
        {
            "number": each.row.id,
            "question": each.question,
            "spare": turn >= due,
            "chosen": each.reservation.chosen,
            "starter": each.row.starter,
            "used": bool(each.row.last_drawn),
        }
        for turn, each in enumerate(line)
    ]
    has_theme = round.kind == "text" and not round.category
    begun = [questions[0].theme for each, questions in outline.draws if each == round]
    return {
        "round": round,
        "theme": (begun or [drawing.theme_of(line, round)])[0] if has_theme else "",
        "due": due,
        "questions": [*drawn, *items],
    }


def _in_hand(outline: Outline, round: Round) -> list[Json]:
    """Those that the round has drawn, and not finished with."""
    work, episode = outline.work, outline.episode
    if not episode or episode.phase != "playing":
        return []
    drawn = [q for each, questions in outline.draws if each == round for q in questions]
    to_play = still_to_play(work, episode) if drawn and not outline.has_left(round) else ()
    return [_drawn(work, question) for question in drawn if question.id in to_play]


def _drawn(work: Work, question: Question) -> Json:
    number = work.db.scalar(select(BankRow.id).filter_by(fingerprint=question.id))
    return {"number": number, "question": question, "drawn": True}
