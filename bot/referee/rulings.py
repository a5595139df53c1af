"""Proposes a ruling on each different answer of a step, and keeps the rulings once it is played."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlalchemy import Select, func, select
from sqlalchemy.orm import undefer

from bot.judge.answer_key import answer_key
from bot.judge.checks import judge
from bot.judge.ruling import Ruling
from bot.questions.bank import drawn_by
from bot.referee.admission import left_out
from bot.referee.dockets import MOST_LISTED, members_of
from bot.referee.holding import Holding
from bot.referee.journal import Journal
from bot.referee.playing_hosts import impartial
from bot.referee.turn_moves import final_moves
from bot.store.models import Episode, Precedent, RulingRow, SeatRow, StepRow
from bot.store.work import Work, insert_all
from rules.engine.asks import Quiz, TossUp
from rules.engine.codec import Json, dump, load
from rules.engine.log import Closed, Played
from rules.engine.questions import Question
from rules.engine.review import could_count, with_rulings
from rules.engine.script import Key

_key_of = lru_cache(maxsize=4096)(answer_key)
_judge = lru_cache(maxsize=8192)(judge)


@dataclass(frozen=True)
class SameAnswer:
    """One answer to one question, however it was typed, and all who gave it."""

    question: Question
    given: str
    ruling: Ruling
    keys: list[Key]


def propose(work: Work, journal: Journal, step: StepRow) -> tuple[Closed, list[Json]]:
    """Returns the entry that would close the step, and any rulings for the host to review."""
    in_game, gone = journal.game.table.careers, left_out(work, step.episode)
    entered = {turn.seat for turn in step.turns if turn.moves or turn.proposals} - gone
    turns = (turn for turn in step.turns if turn.seat in in_game or turn.seat in entered)
    moves = [*journal.game.unplayed_answers, *final_moves(turns)]
    answers = _judged(work, list(_answers_in(journal, step, moves)))
    rulings = {key: each.ruling.right for each in answers for key in each.keys}
    closed = with_rulings(Closed(step.number, tuple(moves)), rulings)
    return closed, _to_review(work, journal, step, closed, answers)


def _answers_in(
    journal: Journal, step: StepRow, moves: Sequence[Played]
) -> Iterator[tuple[Played, Question]]:
    asked = {
        (turn.seat, ask["name"]): journal.game.questions[ask["question_id"]]
        for turn in step.turns
        for ask in turn.asks
        if ask["kind"] in (Quiz.kind, TossUp.kind)
    }
    for played in moves:
        ahead = journal.game.answered_ahead.get(played.name)
        question = asked.get((played.seat, played.name), ahead)
        if question and played.move and played.move["answer"] is not None:
            yield played, question


def _judged(work: Work, answers: Sequence[tuple[Played, Question]]) -> list[SameAnswer]:
    """Each wording is judged once. Doubtful ones with one key take the commonest one's ruling."""
    questions = {question.id: question for _, question in answers}
    stored = work.db.scalars(select(Precedent).where(Precedent.question_id.in_(questions)))
    precedents = {(row.question_id, row.answer_key): row.right for row in stored}
    wordings: dict[tuple[str, str, bool | None], list[Key]] = {}
    for played, question in answers:
        ruled = played.right if question.options else None  # the host may have, at an earlier step
        wording = question.id, played.move["answer"], ruled
        wordings.setdefault(wording, []).append((played.seat, played.name))
    alike: dict[object, SameAnswer] = {}
    for (id_, given, ruled), keys in sorted(wordings.items(), key=lambda each: -len(each[1])):
        ruling = _rule(questions[id_], given, precedents)
        ruling = ruling if ruled is None else replace(ruling, right=ruled)
        same = id_, _key_of(given), ruling.right if ruling.sure else None
        alike.setdefault(same, SameAnswer(questions[id_], given, ruling, [])).keys.extend(keys)
    return list(alike.values())


def _rule(question: Question, given: str, precedents: Mapping[tuple[str, str], bool]) -> Ruling:
    right = precedents.get((question.id, _key_of(given)))
    return _judge(question, given) if right is None else Ruling(right, sure=True, why="precedent")


def judge_ahead(work: Work, episode: Episode, holding: Holding) -> None:
    """Judges a crowd's answers as they come, so that its close need not stop all else to do so."""
    drawn = {question.id: question for question in drawn_by(work, episode)}
    for name, move in holding.shown.items():
        ask = holding.asks[name]
        if isinstance(ask, Quiz) and move.answer is not None and ask.question_id in drawn:
            _judge(drawn[ask.question_id], move.answer)


def remember_rulings(work: Work, to_review: Sequence[Json]) -> None:
    """Stores a host's own rulings as precedents. Never pass proposals that merely stood."""
    for item in to_review:
        question = load(Question, item["question"])
        if not question.options:
            key = answer_key(item["given"])
            work.db.merge(Precedent(question_id=question.id, answer_key=key, right=item["right"]))


def _to_review(
    work: Work, journal: Journal, step: StepRow, closed: Closed, answers: Sequence[SameAnswer]
) -> list[Json]:
    """The doubtful first, and then the commonest. Sure ones are added only if all fit one mail."""
    review = work.config.play.review
    wants_all = review == "all" and not step.episode.is_home_game
    wanted = [each for each in answers if wants_all or not each.ruling.sure]
    if review == "none" or not wanted or not impartial(work, step.episode):
        return []
    counting = dict.fromkeys(journal.what_if(closed).consulted)
    if not any(key in counting for each in wanted for key in each.keys):
        return []
    possible = set(counting)
    if len(counting) < sum(len(each.keys) for each in answers):
        possible = could_count(closed, lambda trial: journal.what_if(trial).consulted)
    in_turn = [*counting, *sorted(possible.difference(counting), key=lambda key: key[::-1])]
    place = {key: at for at, key in enumerate(in_turn)}
    listed = _in_order(answers, place)
    listed = listed if len(listed) <= MOST_LISTED else _in_order(wanted, place)
    return [_review_item(each, each.keys[0] in counting) for each in listed]


def _in_order(answers: Sequence[SameAnswer], place: Mapping[Key, int]) -> list[SameAnswer]:
    """Those that could count. Each begins with the player who is heard first."""
    led = (replace(a, keys=sorted(a.keys, key=lambda k: place.get(k, len(place)))) for a in answers)
    heard = (each for each in led if each.keys[0] in place)
    return sorted(heard, key=lambda each: (each.ruling.sure, -len(each.keys), place[each.keys[0]]))


def _review_item(same: SameAnswer, counts: bool) -> Json:
    (seat, name), *others = same.keys
    who = {"seat": seat, "name": name, "others": others, "players": len(same.keys)}
    facts = {"question": same.question, "given": same.given, "counts": counts}
    return dump(who | facts | dump(same.ruling))


def keep_answers(work: Work, journal: Journal, step: StepRow, closed: Closed) -> None:
    """Keep a played step's answers, so that the host can overrule them."""
    holders = select(SeatRow.seat, SeatRow.person_id).filter_by(episode_id=step.episode_id)
    players = dict(work.db.execute(holders).all())
    players |= {turn.seat: turn.person_id for turn in step.turns}
    questions = {id_: dump(question) for id_, question in journal.game.questions.items()}
    rows = {
        (played.seat, played.name): {
            "episode_id": step.episode_id,
            "step_id": step.id,
            "seat": played.seat,
            "person_id": players[played.seat],
            "name": played.name,
            "question": questions.get(question.id) or dump(question),
            "given": played.move["answer"],
            "right": played.right,
        }
        for played, question in _answers_in(journal, step, closed.moves)
    }
    same = {key: sameness(row["question"], row["given"], row["right"]) for key, row in rows.items()}
    numbers = _numbers(work, step, [same[key] for key in dict.fromkeys(journal.game.consulted)])
    counted = {key: numbers[same[key]] for key in journal.game.consulted}
    insert_all(work, RulingRow, [row | {"number": counted.get(key)} for key, row in rows.items()])


Sameness = tuple[str, str, str, bool]


def sameness(question: Json, given: str, right: bool) -> Sameness:
    """Equal for the answers of one step that one ruling covers."""
    return question["text"], question["answer"], _key_of(given), right


def sameness_of(row: RulingRow) -> Sameness:
    return sameness(row.question, row.given, row.right)


def _numbers(work: Work, step: StepRow, counted: Collection[Sameness]) -> dict[Sameness, int]:
    """In the order of play, or if one mail can't list them all, the commonest first."""
    times = Counter(counted)
    order = [same for same, _ in times.most_common()] if len(times) > MOST_LISTED else times
    last = select(func.max(RulingRow.number)).filter_by(episode_id=step.episode_id)
    first = ((work.db.scalar(last) if counted else 0) or 0) + 1
    return {same: number for number, same in enumerate(order, first)}


def number_rulings(work: Work, step: StepRow, counted: Sequence[Key]) -> None:
    """Numbers those of a step's rows that have come to count. A number is never reused."""
    rows = select(RulingRow).filter_by(step_id=step.id).order_by(RulingRow.id)
    waiting = {(row.seat, row.name): row for row in work.db.scalars(rows.filter_by(number=None))}
    if fresh := [waiting[key] for key in dict.fromkeys(counted) if key in waiting]:
        numbers = {sameness_of(row): row.number for row in work.db.scalars(rows) if row.number}
        numbers |= _numbers(work, step, [s for s in map(sameness_of, fresh) if s not in numbers])
        for row in fresh:
            row.number = numbers[sameness_of(row)]


def standing_rulings(episode: Episode) -> Select[RulingRow]:
    """Every answer that counted in a step that stands, by number."""
    rows = select(RulingRow).join(StepRow).where(StepRow.state == "closed", RulingRow.number > 0)
    return rows.where(RulingRow.episode_id == episode.id).order_by(RulingRow.number, RulingRow.id)


def published(work: Work, episode: Episode) -> list[RulingRow]:
    """The rulings that stand, oldest first, each as the first of the answers that it covers."""
    firsts = select(func.min(RulingRow.id)).filter_by(episode_id=episode.id)
    firsts = firsts.group_by(RulingRow.number).correlate(None)
    rows = standing_rulings(episode).where(RulingRow.id.in_(firsts))
    return list(work.db.scalars(rows.options(undefer(RulingRow.players))))


def ruling_facts(row: RulingRow) -> dict[str, Json]:
    facts = {key: getattr(row, key) for key in ("number", "seat", "question", "given", "right")}
    return facts | {"player": row.person.name, "players": row.players or 1}


def reviewed(work: Work, step: StepRow) -> dict[int, RulingRow]:
    """The answers that a played step put to the hosts, by their numbers in its review."""
    kept = select(RulingRow.seat, RulingRow.name, RulingRow.id).filter_by(step_id=step.id)
    ids = {(seat, name): id_ for seat, name, id_ in work.db.execute(kept)}
    firsts = {
        id_: number
        for number, item in enumerate(step.review or (), 1)
        if (id_ := next(filter(None, map(ids.get, members_of(item))), None))
    }
    found = select(RulingRow).where(RulingRow.id.in_(firsts)).options(undefer(RulingRow.players))
    rows = {firsts[row.id]: row for row in work.db.scalars(found)}
    return dict(sorted(rows.items()))
