"""From rows of the outbox to the bytes of their mail. Copies that are alike are rendered once."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.audience.copies import keep_text, own_token, public_tokens_in
from bot.audience.members import members_at
from bot.fairness.record import record_to_attach
from bot.leagues.exporting import sheets_to_attach
from bot.mail.outgoing import NEXT_PART, compose
from bot.reading.body.markup import text_of_html
from bot.render.layout import Letter
from bot.render.outbox_mail import render_mail
from bot.store.models import Member, OutboxRow, Token
from bot.store.work import Work


@dataclass(frozen=True)
class _Master:
    """The first copy of its kind, from which the others differ only in their tokens."""

    letter: Letter
    token: str
    public: Sequence[Token]
    checksum: str


class BatchWriter:
    def __init__(self, work: Work, rows: Sequence[OutboxRow]) -> None:
        self._work = work
        work.load_people({row.recipient for row in rows})
        self._members = members_at(work, {row.recipient for row in rows if row.is_for_a_member})
        self._masters: dict[tuple[object, ...], _Master] = {}

    def write(self, row: OutboxRow) -> bytes:
        work = self._work
        member = self._members.get(row.recipient) if row.is_for_a_member else None
        if member and row.post_id:
            return self._write_copy(row, member)
        letter = render_mail(work, row)
        keep_words(row, letter.subject, letter.text, letter.html)
        files = sheets_to_attach(work, row)
        if record := record_to_attach(work, row):
            files["record.json"] = record
        leave_key = member.leave_key if member else None
        return compose(row, work.config.bot, work.now, letter.html, files, leave_key)

    def _write_copy(self, row: OutboxRow, member: Member) -> bytes:
        work, token = self._work, str(row.token)
        kind = (row.post_id, repr(row.facts), member.person.timezone, member.watcher)
        if kind not in self._masters:
            letter = render_mail(work, row, member)
            keep_words(row, letter.subject, letter.text, letter.html)
            checksum = keep_text(work, str(row.text), token)
            public = public_tokens_in(work, letter.text)
            self._masters[kind] = _Master(letter, token, public, checksum)
        master = self._masters[kind]
        own = {each.token: own_token(work, each, row.recipient) for each in master.public}
        text, html = master.letter.text, master.letter.html
        for old, new in {master.token: token, **own}.items():
            text, html = text.replace(old, new), html and html.replace(old, new)
        row.subject, row.text = master.letter.subject, text
        raw = compose(row, work.config.bot, work.now, html, leave_key=member.leave_key)
        row.text, row.text_checksum = None, master.checksum
        return raw


def keep_words(row: OutboxRow, subject: str, text: str, html: str | None) -> None:
    """Note what a mail says. Its HTML is kept as the words that a reply would be seen to quote."""
    parts = [text, text_of_html(html)] if html and row.token else [text]
    row.subject = subject
    row.text = NEXT_PART.join(part.replace(NEXT_PART, " ") for part in parts)
