"""The host's commands over the question bank."""

import re

from bot.commands.arguments import without_filler
from bot.commands.command import Confirmed, Extent, Who, host_command
from bot.commands.host.plans import plan_facts, reserve_rows
from bot.commands.host.question_lines import labelled_fields, number_and_answer, number_first
from bot.commands.order import Declined, Order, answer
from bot.questions import counts, editing, reservations, search
from bot.questions.adding import add_questions, bank_index
from bot.questions.bank import drawn_by
from bot.questions.building import build_question
from bot.questions.columns import PLANNING
from bot.questions.editing import delete_row
from bot.questions.faults import LONGEST_TEXT
from bot.questions.importing.imported import PlanCells
from bot.referee import swaps
from bot.referee.episodes import episode_facts, under_way
from bot.referee.seats import still_to_play
from bot.sheets.grid import Place
from bot.shows import SHOWS
from bot.simulate.rehearsal import forecast
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import Json

MOST_FOUND = 20
_PLAINLY_FOR_THE_BANK = re.compile(r'(?i)question|[#:"“]')
_SEARCH_FILLER = re.compile(r"(?i)^\W*(?:(?:the )?questions?\b(?: about| with| on)?)|\bplease\W*$")


@host_command("add question", "questions", Who.HOST_NOT_QUIZZED, extent=Extent.WRAPPED_LINE)
def add_question(work: Work, order: Order) -> Json:
    fields = labelled_fields(order.words, opening="question")
    if not fields.get("question") or not fields.get("answer"):
        raise Declined("how_to_add")
    question = build_question(fields)
    result = add_questions(work, [(Place("line", 1), question)], undelete=True)
    found = bank_index(work, [question]).find(question)
    assert found
    row = work.db.get_one(BankRow, found[0])
    if not result.added:
        raise Declined("question_known", entry=_entry(row))
    plan, lacking = _reserve(work, row, fields), list(forecast.kinds_lacking(work).items())
    return answer("question_added", entry=_entry(row), plan=plan, lacking=lacking)


def _reserve(work: Work, row: BankRow, fields: dict[str, str]) -> Json:
    """The plan that it joins, if the fields name an episode or a round."""
    show, episode, round = (fields.get(name, "") for name in PLANNING)
    if not (show or episode or round):
        return None
    return plan_facts(reserve_rows(work, [row], PlanCells(show, episode, round)))


@host_command(
    "update questions",
    "questions",
    Who.HOST_NOT_QUIZZED,
    "questions update",
    takes="[from [the | this] [attached] (sheet | file)] <thanks>",
)
def update_questions(work: Work, order: Order) -> Json:
    """commands/attachments.py heeds it. This is for when no sheet came."""
    return answer("attach_questions", by_mail=order.by_mail)


@host_command("fix question", "questions", Who.HOST_NOT_QUIZZED, extent=Extent.WRAPPED_LINE)
def fix_question(work: Work, order: Order) -> Json:
    number, words = number_first(order.words) or (None, "")
    changes = labelled_fields(words, opening="")
    if number is None or "" in changes:
        raise Declined("how_to_fix")
    row = _row(work, number)
    kind = row.kind
    editing.fix(work, row, changes)
    its_own = reservations.kept(work, Reservation.question == row.id, reservations.WAITING)
    if released := bool(its_own) and (row.kind != kind or (row.chained and "chained" in changes)):
        reservations.release(work, its_own)
    plan = _reserve(work, row, changes)
    return answer("question_fixed", entry=_entry(row), plan=plan, released=released and not plan)


@host_command(
    "delete question",
    "questions",
    Who.HOST_NOT_QUIZZED,
    "delete questions",
    "remove question",
    confirmed=Confirmed.ALWAYS,
)
def delete_question(work: Work, order: Order) -> Json:
    """An episode that has yet to play it gets another in its place, once the host confirms."""
    number, rest = number_first(order.words) or (None, "")
    if number is None or without_filler(rest) not in ("", "from bank"):
        raise Declined("how_to_delete")
    row = _row(work, number)
    entry, ids, episodes = _entry(row), search.wordings(work, row), under_way(work)
    drawn = [
        (episode, question_id)
        for episode in episodes
        if episode.phase == "playing"
        for question_id in sorted(ids & still_to_play(work, episode))
    ]
    thrown_out_of = [episode_facts(episode) for episode, _ in drawn]
    if drawn:
        order.confirm("delete", entry=entry, episodes=thrown_out_of)
    delete_row(work, row)
    for episode, question_id in drawn:
        swaps.throw_out(work, episode, question_id)
    announced_by = [
        episode_facts(episode)
        for episode in episodes
        if episode.phase == "qualifying" and any(q.id in ids for q in drawn_by(work, episode))
    ]
    return answer(
        "question_deleted", entry=entry, thrown_out_of=thrown_out_of, announced_by=announced_by
    )


@host_command("accept", "questions", Who.HOST_NOT_QUIZZED, extent=Extent.WRAPPED_LINE)
def accept(work: Work, order: Order) -> Json:
    number, given = number_and_answer(order.words[: 2 * LONGEST_TEXT]) or (None, "")
    # In reply to a list of rulings, "accept 1 and 2" is about those.
    may_be_a_ruling = order.step and not _PLAINLY_FOR_THE_BANK.search(order.words)
    if number is None or not given or may_be_a_ruling:
        raise Declined("how_to_accept")
    row = _row(work, number)
    editing.accept(work, row, given)
    return answer("answer_accepted", given=given, entry=_entry(row))


@host_command("find", "questions", Who.HOST_NOT_QUIZZED)
def find(work: Work, order: Order) -> Json:
    words = _SEARCH_FILLER.sub("", order.words).strip(' :,."“”')
    if not words:
        raise Declined("how_to_find")
    numbers = search.matching(work, words)
    number, rest = number_first(words) or (0, "")
    if not rest and search.numbered(work, number):
        numbers = list(dict.fromkeys([number, *numbers]))
    entries = [_entry(_row(work, number)) for number in numbers[:MOST_FOUND]]
    return answer("questions_found", words=words, count=len(numbers), entries=entries)


@host_command("bank", "questions", Who.ANY_HOST)
def bank(work: Work, order: Order) -> Json:
    left, in_all = forecast.episodes_left(work), forecast.episodes_in_all(work)
    own, pack = counts.count_by_kind(work), counts.count_by_kind(work, starter=True)
    return answer(
        "bank",
        shelves=[
            {"kind": kind, **count._asdict()}
            for kind in own
            for count in (own[kind], pack[kind])
            if count.held or count.starter
        ],
        shows=[
            {
                "title": show.title,
                "left": left[name],
                "in_all": in_all[name],
                "needs": [*forecast.average_draws(work, show).items()],
            }
            for name, show in SHOWS.items()
            if left[name] is not None
        ],
        lacking=list(forecast.kinds_lacking(work).items()),
        reserved=len(reservations.kept(work, reservations.WAITING)),
    )


def _row(work: Work, number: int) -> BankRow:
    if row := search.numbered(work, number):
        return row
    raise Declined("no_such_bank_number", number=number)


def _entry(row: BankRow) -> Json:
    used = bool(row.last_drawn)
    return {"number": row.id, "used": used, "starter": row.starter, "question": row.question}
