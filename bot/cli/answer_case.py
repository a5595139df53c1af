"""What `buzzpost judge` takes and prints: see docs/developing/reading.md."""

from pydantic import Field

from bot.cli.json_input import JsonInput
from bot.judge.checks import judge
from bot.judge.ruling import Ruling
from rules.engine.questions import Judging, Question


class AnswerCase(JsonInput):
    question: str = ""
    answers: tuple[str, ...] = Field(min_length=1)
    given: str
    judging: Judging | None = None

    def ruling(self) -> Ruling:
        answer, *also = self.answers
        judging = self.judging or "normal"
        question = Question("text", self.question, answer, also=tuple(also), judging=judging)
        return judge(question, self.given)

    def result(self) -> str:
        ruling = self.ruling()
        return "doubtful" if not ruling.sure else "right" if ruling.right else "wrong"
