"""Reading the mail from the gap between a backup and its restore. None of it is obeyed.

Most of it was answered once already, and has tokens that the restored database never issued.
"""

import re
from collections.abc import Iterable
from typing import Self

from bot.addresses import address_in
from bot.audience.members import set_state
from bot.commands.arguments import named_show
from bot.commands.command import Confirmed, Request
from bot.commands.from_hosts.lines import commands_in
from bot.commands.from_hosts.run_lines import is_sure
from bot.commands.from_players.lines import confirms, requests_in
from bot.commands.host.messages import tell
from bot.intake.leaving_by_header import leaver
from bot.intake.list_posts import heed_the_list
from bot.intake.recovery.leavers import Leavers
from bot.intake.recovery.traces import Traces
from bot.intake.screening import Screened, screen
from bot.mail.message import Incoming
from bot.mail.notes_to_self import note_in
from bot.mail.outbox import sent_with
from bot.reading.parsed import ParsedMail
from bot.referee.people import find_person
from bot.referee.reply import Reply
from bot.store.database import report_unless_outage
from bot.store.models import InboxRow, Person, Token
from bot.store.work import Work
from rules.engine.codec import Json

_ATTACHED = re.compile(rb"(?im)^content-disposition:\s*attachment")


class Gap:
    def __init__(self, work: Work) -> None:
        self.work, self.traces, self.leavers = work, Traces(work), Leavers()
        self.restores = 0
        """Earlier ones, of this backup or a later."""
        self.writers: dict[Person, set[str]] = {}
        """Each with the commands that they gave."""
        self.orders: list[Json] = []
        """The hosts' commands, by name alone: their words may name someone who is forgotten."""
        self.strangers = 0

    def read(self, rows: Iterable[InboxRow]) -> Self:
        """Keeps only fingerprints, since any mail may be from or about someone forgotten since."""
        for row in rows:
            try:
                self._read(row, Incoming(row.raw))
            except Exception as error:
                row.state, row.note = "set_aside", report_unless_outage(error, f"mail {row.id}")
            else:
                row.state, row.note = "ignored", "from before a restore"
                row.raw, row.sender = b"", ""
        return self

    def _read(self, row: InboxRow, headers: Incoming) -> None:
        work, token = self.work, token_of(self.work, headers)
        mail = ParsedMail(headers, sent_with(work, [token.token])[token.token] if token else [])
        if note := note_in(work, headers):
            self.restores += note.kind == "restored"
            if note.person:
                self.leavers.noted(note.person, note.kind)
                self.writers.pop(note.person, None)
        elif member := leaver(work, headers):
            set_state(work, member, "left")
        elif not (screened := screen(mail, work.config.bot)):
            self._read_a_letter(row, mail, token)
        elif screened is not Screened.FORGED:
            heed_the_list(work, mail)

    def _read_a_letter(self, row: InboxRow, mail: ParsedMail, token: Token | None) -> None:
        sender = mail.headers.sender
        person, by_host = find_person(self.work, sender), sender in self.work.config.bot.hosts
        if not by_host and (person is None or person.banned):
            self.strangers += person is None
            return
        reply = Reply(row, mail, person.address if person else sender, person)
        self.traces.look_in(mail)
        if by_host and (token is None or token.role == "desk"):
            self._read_as_a_hosts(reply, token)
        if person and (token is None or token.role != "desk"):
            self._read_as_a_contestants(reply, person, token)

    def _read_as_a_hosts(self, reply: Reply, token: Token | None) -> None:
        is_an_answer = token and token.correspondent_id  # to a mail that was passed on
        requests = [Request(tell)] if is_an_answer else commands_in(reply.words)
        names = _changing(requests)
        for request in requests:
            if request.name == "open" and (show := named_show(request.words)[0]):
                self.traces.opened[show.name] += 1
        self._note_whom_they_forget(reply, requests, token)
        names += ["a file"] * bool(_ATTACHED.search(reply.mail.raw))
        if names:
            self.orders.append({"at": reply.row.arrived_at, "commands": [*dict.fromkeys(names)]})

    def _note_whom_they_forget(
        self, reply: Reply, requests: list[Request], token: Token | None
    ) -> None:
        """Any command that needs confirming displaces an earlier request, even their own."""
        waiting = [each for each in requests if each.command.confirmed is not Confirmed.NEVER]
        for request in sorted(waiting, key=lambda each: each.name == "forget"):
            named = find_person(self.work, address_in(request.words))
            self.leavers.asked(reply, named, request.name, token)
        said = [each.words for each in requests if each.name == "confirm"]
        forgetting = [{"name": "forget", "words": f"me {address_in(reply.words)}"}]
        if (said or confirms(reply.words)) and is_sure(reply.words, " ".join(said), forgetting):
            self.leavers.confirmed(self.work, reply, token)

    def _read_as_a_contestants(self, reply: Reply, person: Person, token: Token | None) -> None:
        requests = requests_in(reply.words, reply.subject)[0]
        self.writers.setdefault(person, set()).update(_changing(requests))
        for request in requests:
            self.leavers.asked(reply, person, request.name, token)
        if confirms(reply.words) and self.leavers.confirmed(self.work, reply, token):
            del self.writers[person]


def _changing(requests: list[Request]) -> list[str]:
    return [request.name for request in requests if not request.command.only_asks]


def token_of(work: Work, mail: Incoming) -> Token | None:
    named = mail.tokens(work.config.bot.address)
    return work.db.get(Token, named.pop()) if len(named) == 1 else None
