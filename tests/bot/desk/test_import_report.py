from bot.desk.imports import import_attachments
from bot.publish.render import Voice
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
