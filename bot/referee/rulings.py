"""Proposes a ruling on each answer, and asks the host to review those that need it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import func, select

from bot.judge.answer_key import answer_key
from bot.judge.checks import judge
from bot.judge.ruling import Ruling
from bot.mail.outbox import desk_token, post
from bot.referee.journal import Journal
from bot.referee.playing_hosts import impartial
from bot.referee.timers import find_timer, set_timer
from bot.referee.turn_moves import final_moves
from bot.store.models import Episode, Precedent, RulingRow, StepRow
from bot.store.work import Work
from rules.engine.asks import Asks, Quiz
from rules.engine.codec import Json, dump, load, load_asks
from rules.engine.log import Closed, Played, dump_entry
from rules.engine.questions import Question
from rules.engine.review import could_count, with_rulings
from rules.engine.script import Key


def propose(work: Work, journal: Journal, step: StepRow) -> tuple[Closed, list[Json]]:
    """Returns the entry that would close the step, and any rulings for the host to review."""
    moves = [*journal.game.unplayed_answers, *final_moves(step)]
    asks = {turn.seat: load_asks(turn.asks) for turn in step.turns}
    cases: dict[Key, tuple[Question, str, Ruling]] = {}
    for played in moves:
        question = _question(journal, asks, played)
        if question and played.move and (given := played.move["answer"]) is not None:
            ruling = _rule(work, question, given)
            if question.options and played.right is not None:  # the host may have ruled on it
                ruling = replace(ruling, right=played.right)
            cases[played.seat, played.name] = question, given, ruling
    rulings = {key: ruling for key, (_, _, ruling) in cases.items()}
    closed = with_rulings(
        Closed(step.number, tuple(moves)), {key: ruling.right for key, ruling in rulings.items()}
    )
    if not _needs_the_host(work, journal, closed, rulings) or not impartial(work, step.episode):
        return closed, []
    counting = journal.what_if(closed).consulted
    possible = could_count(closed, lambda trial: journal.what_if(trial).consulted)
    order = [*dict.fromkeys(counting), *sorted(possible - set(counting), key=lambda k: k[::-1])]
    order.sort(key=lambda key: rulings[key].sure)  # the doubtful first
    return closed, [_review_item(key, *cases[key], key in counting) for key in order]


def _question(journal: Journal, asks: Mapping[int, Asks], played: Played) -> Question | None:
    ask = asks.get(played.seat, {}).get(played.name)
    if isinstance(ask, Quiz):
        return journal.game.questions[ask.question_id]
    return journal.game.answered_ahead.get(played.name)


def _rule(work: Work, question: Question, given: str) -> Ruling:
    if precedent := work.db.get(Precedent, (question.id, answer_key(given))):
        return Ruling(precedent.right, sure=True, why="precedent")
    return judge(question, given)


def remember_rulings(work: Work, to_review: Sequence[Json]) -> None:
    """Stores a host's own rulings as precedents. Never pass proposals that merely stood."""
    for item in to_review:
        question = load(Question, item["question"])
        if not question.options:
            key = answer_key(item["given"])
            work.db.merge(Precedent(question_id=question.id, answer_key=key, right=item["right"]))


def _needs_the_host(
    work: Work, journal: Journal, closed: Closed, rulings: Mapping[Key, Ruling]
) -> bool:
    review = work.config.play.review
    wanted = {key for key, ruling in rulings.items() if review == "all" or not ruling.sure}
    if review == "none" or not wanted:
        return False
    return not wanted.isdisjoint(journal.what_if(closed).consulted)


def _review_item(key: Key, question: Question, given: str, ruling: Ruling, counts: bool) -> Json:
    seat, name = key
    facts = {"seat": seat, "name": name, "question": question, "given": given, "counts": counts}
    return dump(facts | dump(ruling))


def keep_answers(work: Work, journal: Journal, step: StepRow, closed: Closed) -> None:
    """Keep a played step's answers, so that the host can overrule them."""
    asks = {turn.seat: load_asks(turn.asks) for turn in step.turns}
    players = {seat.seat: seat.person_id for seat in step.episode.seats}
    players |= {turn.seat: turn.person_id for turn in step.turns}
    for played in closed.moves:
        if played.right is not None:
            row = RulingRow(
                episode_id=step.episode_id,
                step=step,
                seat=played.seat,
                person_id=players[played.seat],
                name=played.name,
                question=dump(_question(journal, asks, played)),
                given=played.move["answer"],
                right=played.right,
            )
            work.db.add(row)
    number_rulings(work, step, journal.game.consulted)


def number_rulings(work: Work, step: StepRow, counted: Sequence[Key]) -> None:
    """Number the answers that counted. A number is never reused."""
    if not counted:
        return
    rows = {(r.seat, r.name): r for r in work.db.scalars(select(RulingRow).filter_by(step=step))}
    last = select(func.max(RulingRow.number)).filter_by(episode_id=step.episode_id)
    fresh = [rows[key] for key in dict.fromkeys(counted) if rows[key].number is None]
    for number, row in enumerate(fresh, (work.db.scalar(last) or 0) + 1):
        row.number = number


def published(work: Work, episode: Episode) -> list[RulingRow]:
    """The rulings that stand, oldest first."""
    rows = select(RulingRow).join(StepRow).where(StepRow.state == "closed", RulingRow.number > 0)
    return list(
        work.db.scalars(rows.where(RulingRow.episode_id == episode.id).order_by(RulingRow.number))
    )


def ruling_facts(row: RulingRow) -> dict[str, Json]:
    facts = {key: getattr(row, key) for key in ("number", "seat", "question", "given", "right")}
    return facts | {"player": row.person.name}


def reviewed(work: Work, step: StepRow) -> list[RulingRow]:
    """The answers that a played step put to the hosts, in the order in which it listed them."""
    rows = {(r.seat, r.name): r for r in work.db.scalars(select(RulingRow).filter_by(step=step))}
    return [rows[item["seat"], item["name"]] for item in step.review or ()]


def hold_for_host(work: Work, step: StepRow, closed: Closed, to_review: Sequence[Json]) -> None:
    step.state, step.proposed, step.review = "held", dump_entry(closed), list(to_review)
    set_timer(work, step.episode, "ruling")
    ask_hosts(work, step)


def ask_hosts(work: Work, step: StepRow, reminder: bool = False) -> None:
    timer = find_timer(step.episode, "ruling")
    for host in impartial(work, step.episode):
        token = desk_token(work, host, step.episode, step)
        facts = {"step": step.number, "docket": step.review, "reminder": reminder}
        post(work, host, "ruling", facts, token=token, timer=timer)


def apply_rulings(step: StepRow, by_number: Mapping[int, bool]) -> Closed:
    """Applies the host's rulings, by their numbers in the review. Other proposals stand."""
    unsigned = {"by": None, "how": "stood"}  # until `host_news` names the host
    step.review = [
        item | {"right": by_number.get(number, item["right"]), "settled": unsigned}
        for number, item in enumerate(step.review or (), 1)
    ]
    rulings = {(item["seat"], item["name"]): item["right"] for item in step.review}
    return with_rulings(load(Closed, step.proposed), rulings)
