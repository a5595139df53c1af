"""A host's words as the show tells them: a note, and a comment on a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.mail.scrubbing import scrubbed
from bot.referee.host_names import host_name
from bot.shows import reports_in
from bot.store.work import Work
from rules.engine.casting import Seated
from rules.engine.codec import Json
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.reports import QuestionClosed


@dataclass(frozen=True)
class HostNote(Event):
    headline = True
    by: str | None
    lines: tuple[str, ...]


@dataclass(frozen=True)
class AnnouncedNote(HostNote):
    """It went out with a call for entries, so it is no news to those who are seated."""

    kind = HostNote.kind
    headline = False


def comment_facts(work: Work, question: Question) -> Json:
    """None if it has no comment. The bank is all the hosts', so a comment bears all their names."""
    if not question.comment:
        return None
    return {
        "question": question.text,
        "by": [name for host in work.config.bot.hosts if (name := host_name(work, host))],
        "comment": scrubbed(work, " ".join(question.comment.split())),
    }


class Comments:
    """The comments on some questions. Each goes with the first event that gives its answer."""

    def __init__(self, work: Work, show: str, questions: Iterable[Question | None]) -> None:
        self._work, self._show = work, show
        self._untold = {(q.text, q.answer): q for q in questions if q and q.comment}

    def on(self, event: Event, audience: Sequence[Seat] | None = None) -> list[Json]:
        """An event that is not for everyone does not use a comment up."""
        closed = self._closed_by(event) if self._untold else []
        untold = self._untold if audience is None else dict(self._untold)
        found = [untold.pop(each, None) for each in closed]
        return [comment_facts(self._work, question) for question in found if question]

    def _closed_by(self, event: Event) -> list[tuple[str, str]]:
        if isinstance(event, Seated):
            return [(event.question or "", event.answer or "")]
        reports = reports_in(self._show, **event.as_json())
        return [(each.text, each.answer) for each in reports if isinstance(each, QuestionClosed)]


def with_comments(fact: Json, comments: list[Json] | None) -> Json:
    """An event's macro may place them. Those that it does not follow its words."""
    return fact | {"fields": fact["fields"] | {"host_comments": comments}} if comments else fact
