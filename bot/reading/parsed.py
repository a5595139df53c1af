"""A received mail, parsed once. Each part is worked out when it is first wanted, and then kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.mail.message import Incoming
from bot.reading.body.banners import without_bare_labels
from bot.reading.body.inline import Passage, passages_in
from bot.reading.body.limits import UnreadableMail
from bot.reading.body.lines import By, Line
from bot.reading.body.mime import Body, parse_body
from bot.reading.body.questions import Questions
from bot.reading.body.subject import typed_in_subject
from bot.reading.body.versions import QuotedText, subjects_of, versions

_NO_QUESTIONS = Questions({})


@dataclass(frozen=True)
class ParsedMail:
    headers: Incoming
    sent: Sequence[str] = ()
    """Our mails that it may quote, each as plain text after a "Subject:" line if that is known."""

    @cached_property
    def body(self) -> Body:
        return parse_body(self.headers.raw)

    @cached_property
    def words(self) -> str:
        """What the sender typed in the body, or "" if the mail is past a limit."""
        return self.words_under(_NO_QUESTIONS)

    @cached_property
    def typed_subject(self) -> str:
        """What the sender added to the subject."""
        return typed_in_subject(self.headers.subject, subjects_of(self.sent))

    @cached_property
    def passages(self) -> list[Passage]:
        """What the sender typed, each passage with the quoted lines above it."""
        try:
            return passages_in(self.lines(_NO_QUESTIONS), {By.PLAYER, By.INSERTED}, _NO_QUESTIONS)
        except UnreadableMail:
            return []

    def words_under(self, questions: Questions) -> str:
        """As `words`, with a number on each answer that was typed under a quoted question."""
        if self.body.is_attached:
            return ""
        try:
            # Commands are sought in these words, so none may be ours.
            lines = [ln for ln in self.lines(questions) if not self.sent or ln.by is not By.GUESSED]
            text = next(versions(lines, questions)).text
        except UnreadableMail:
            return ""
        rest, label = without_bare_labels(text)
        return rest if label.isupper() else text

    def lines(self, questions: Questions) -> list[Line]:
        """Each line of the body with its author. Raises UnreadableMail if there are too many."""
        if self.sent or not questions.as_sent:
            return self._text.lines(questions)
        return QuotedText(self.body.text, "", (), questions.as_sent).lines(questions)

    @cached_property
    def _text(self) -> QuotedText:
        return QuotedText(self.body.text, self.headers.subject, self.sent)
