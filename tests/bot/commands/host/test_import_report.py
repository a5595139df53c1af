from sqlalchemy import select

from bot.commands.host.imports import import_attachments
from bot.questions.editing import delete_row
from bot.questions.rows import OWN
from bot.render.voice import Voice
from bot.store.models import BankRow
from tests.support.question_files import read

ROWS = "".join(f"{n},{n % 2},Question {n}?,Tin,Lead,x\n" for n in range(5))


async def test_the_report_shows_the_columns_and_three_questions(season):
    files = [("pool.csv", read(f"id,correct,question,a,b,notes\n{ROWS}"))]
    [told] = await season.store.run(import_attachments, files)
    report = Voice().event(told)
    assert 'the answer from "correct" and the options from "a" to "b"' in report
    assert "passed over the column notes" in report
    assert "counting from 0" in report
    assert "Question 2?\n  A. Tin\n  B. Lead\n  Answer: Tin" in report
    assert report.count("Answer:") == 3

    del told["fields"]["samples"]  # as in a report that 0.1.0 left unsent
    assert "added 5 questions" in Voice().event(told)


async def test_an_old_sheet_does_not_bring_back_a_deleted_question(season):
    files = [("pool.csv", read("question,answer\nCapital of Peru?,Lima"))]
    await season.store.run(import_attachments, files)
    await season.store.run(
        lambda work: delete_row(work, work.db.scalar(select(BankRow).where(OWN)))
    )
    [told] = await season.store.run(import_attachments, files)
    assert "added 0 questions" in Voice().event(told)
    assert "1 that you have deleted" in Voice().event(told)
