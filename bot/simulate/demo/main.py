"""`buzzpost demo`: a whole episode by mail, told as it goes."""

import asyncio
import mailbox
import tempfile
import threading
from collections.abc import Sequence
from datetime import timedelta
from email.headerregistry import Address
from email.message import EmailMessage
from pathlib import Path
from random import Random

from rich.console import Console
from rich.panel import Panel
from rich.text import Text
from sqlalchemy import select

from bot.errors import UserError
from bot.fairness.record import as_file, record_of
from bot.referee.entries import find_entrant
from bot.referee.journal import as_fact, events_after
from bot.referee.qualifying import entry_ask, opening
from bot.referee.seat_names import names
from bot.render.digest import next_digest
from bot.render.voice import Voice
from bot.simulate.demo.contestant import Contestant, gives_marks, wanted_by
from bot.simulate.demo.server import Delivery
from bot.simulate.demo.studio import HOST, LIST, Studio, person
from bot.simulate.demo.writing import parse, text_of
from bot.store.models import Episode, OutboxRow
from bot.store.work import Work
from rules.engine.asks import Number
from rules.engine.log import Pace
from rules.engine.show import Show

_CAST = ("Ada", "Basil", "Cleo", "Dmitri")
_AUDIENCE = ("Elsa", "Farid", "Greta", "Hugo", "Imani", "Jonas", "Kiri", "Luis", "Mina", "Noor")
_BIDDERS, _AT_HOME = 2, 4
_RAMBLES = 0.15
_YOU = person("Guest")


async def run_demo(
    show: Show, seed: int, play: bool, out: Path | None, pace: Pace = "written"
) -> None:
    console = Console(highlight=False)
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
            (out / "mail.mbox").write_bytes(b"")
            (out / "record.json").unlink(missing_ok=True)
        except OSError as error:
            raise UserError(
                f"Cannot write to {out}: {error.strerror}. Try another --out."
            ) from None
    with tempfile.TemporaryDirectory() as folder:
        async with Studio.open(Path(folder), seed) as studio:
            try:
                await _Demo(studio, console, seed, play).run(show, pace)
                if out:
                    (out / "record.json").write_bytes(await studio.store.run(_main_record))
            except EOFError:
                console.print("\nYou have left the table.")
            finally:
                if out:
                    _save(studio.server.delivered, out / "mail.mbox")
            if out:
                await _save_site(studio, out / "site")
    console.print(f"\n{len(studio.server.delivered)} mails in all, from seed {seed}.")
    if out:
        console.print(Text(f"Every one is in {out / 'mail.mbox'}."))
        console.print(Text(f"The episode's site is {out / 'site' / 'index.html'}."))
    if out and (out / "record.json").exists():
        console.print(Text(f"To check the deals: buzzpost verify {out / 'record.json'}"))


class _Demo:
    def __init__(self, studio: Studio, console: Console, seed: int, play: bool) -> None:
        self._studio = studio
        self._console = console
        self._play = play
        self._rng = Random(seed)
        self._cast = [
            Contestant(person(n), Random(f"{seed}/{n}"), _RAMBLES) for n in _CAST + _AUDIENCE
        ]
        self._told_through: dict[int, int] = {}
        self._on_air = 1
        self._has_shown_call = self._has_shown_marks = False

    async def run(self, show: Show, pace: Pace) -> None:
        studio = self._studio
        order = f"open {show.name}" + " express" * (pace == "express")
        await self._reply(HOST, studio.new_mail_for(HOST)[-1], order)
        if not (is_open := show.casting(show.settings()).is_open):
            await self._qualify(studio.new_mail_for(LIST)[-1], show)
        while (phase := await self._narrate()) != "final":
            if phase == "paused":
                self._show(studio.new_mail_for(HOST)[-1])
                raise UserError("The demo's episode was paused, for the reason above.")
            for mail in studio.new_mail_for(LIST):
                if await studio.store.run(_template_of, mail) == "announcement":
                    self._show(mail)
                    await self._enter(self._cast[len(_CAST) :][:_BIDDERS], mail)
                elif (await studio.store.run(wanted_by, mail))[0]:
                    await self._answer_post(mail, by_everyone=is_open)
            if not await self._take_turns() and not await studio.wait_for_next_deadline():
                raise UserError("The demo's episode has no deadline left, and cannot go on.")
        await studio.wait(await studio.store.run(next_digest) - studio.clock.now())
        self._show(
            parse([d for d in studio.server.delivered if d.recipient == LIST.addr_spec][-1].raw)
        )

    async def _qualify(self, announcement: EmailMessage, show: Show) -> None:
        self._show(announcement)
        if self._play:
            self._console.print("Today there is a seat for everyone who enters.")
            await self._enter_guest(announcement)
        others = min(show.most_seats - 1, 2) if self._play else len(_CAST)
        await self._enter(self._cast[:others], announcement)

    async def _answer_post(self, post: EmailMessage, by_everyone: bool) -> None:
        """A post that anyone may answer. Beside a show with seats, only those at home do."""
        store = self._studio.store
        if not self._has_shown_call:
            self._show(post)
            if self._play and by_everyone:
                await self._studio.reply(_YOU, post, await _typed_reply(self._console))
        self._has_shown_call = True
        for member in self._cast if by_everyone else self._cast[len(_CAST) :][:_AT_HOME]:
            if text := await member.answer(store, post):
                await self._reply(member.address, post, text)

    async def _enter(self, entrants: Sequence[Contestant], announcement: EmailMessage) -> None:
        entries = await self._studio.store.run(self._entries, len(entrants))
        wanted, _ = await self._studio.store.run(wanted_by, announcement)
        for contestant, entry in zip(entrants, entries, strict=True):
            await self._reply(
                contestant.address, announcement, contestant.in_own_words(wanted, entry)
            )

    def _entries(self, work: Work, count: int) -> list[str]:
        """Guesses are in the right region, and bids all differ, so that somebody plays."""
        episode = _qualifying(work)
        if isinstance(ask := entry_ask(episode), Number):
            return [f"I bid {n}" for n in self._rng.sample(range(ask.low, ask.high + 1), count)]
        qualifier = opening(episode).qualifier
        target = float(qualifier.answer) if qualifier else 0
        return [f"My guess is {target * self._rng.uniform(0.4, 1.8):,.0f}" for _ in range(count)]

    async def _enter_guest(self, mail: EmailMessage) -> None:
        while not await self._studio.store.run(_guest_has_entered):
            await self._studio.reply(_YOU, mail, await _typed_reply(self._console))
            self._show(mail := self._studio.new_mail_for(_YOU)[-1])

    async def _take_turns(self) -> bool:
        """Everyone reads their new mail, and answers it. Returns whether anyone wrote."""
        studio, wrote = self._studio, False
        for contestant in self._rng.sample(self._cast, len(self._cast)):
            for mail in studio.new_mail_for(contestant.address)[-1:]:
                await self._show_first_marks(mail)
                if text := await contestant.answer(studio.store, mail):
                    studio.clock.advance(timedelta(minutes=self._rng.randint(10, 300)))
                    await self._reply(contestant.address, mail, text)
                    await self._narrate()
                    wrote = True
        for mail in studio.new_mail_for(HOST):
            if await studio.store.run(_template_of, mail) == "ruling":
                await self._reply(HOST, mail, "approve", shown=True)
                wrote = True
        for mail in (for_guest := studio.new_mail_for(_YOU)):
            self._show(mail)
            if mail is for_guest[-1] and (await studio.store.run(wanted_by, mail))[0]:
                await studio.reply(_YOU, mail, await _typed_reply(self._console))
                wrote = True
        return wrote

    async def _show_first_marks(self, mail: EmailMessage) -> None:
        is_wanted = not (self._play or self._has_shown_marks)
        if is_wanted and await self._studio.store.run(gives_marks, mail):
            self._has_shown_marks = True
            self._show(mail)

    async def _reply(
        self, writer: Address, mail: EmailMessage, text: str, shown: bool = False
    ) -> None:
        if not self._play:  # a guest must not see the others' moves
            if shown:
                self._show(mail)
            line = f"  ✉ {writer.display_name}: {' / '.join(text.splitlines())}"
            self._console.print(Text(line, "cyan"))
        await self._studio.reply(writer, mail, text)

    async def _narrate(self) -> str:
        """Print the public news, and return "playing", "paused" or "final"."""
        story, phase = await self._studio.store.run(self._news)
        for words in () if self._play else story:
            self._console.print(Text(f"\n{words}\n", "bold") if "==" in words else Text(words))
        return phase

    def _news(self, work: Work) -> tuple[list[str], str]:
        episodes, story = _episodes(work), []
        for episode in episodes:
            events = events_after(work, episode, self._told_through.get(episode.id, 0))
            if public := [event for event in events if event.scripted and event.audience is None]:
                voice = Voice(episode.show, names(episode))
                if episode.id != self._on_air:
                    story.append(f"~ Meanwhile, in {episode.title} ~")
                story += [str(voice.event(as_fact(event))) for event in public]
                self._told_through[episode.id], self._on_air = events[-1].id, episode.id
        phases = ["paused" if e.paused_at else e.phase for e in episodes if e.phase != "final"]
        return story, "paused" if "paused" in phases else "playing" if phases else "final"

    def _show(self, mail: EmailMessage) -> None:
        head = Text(f"To: {mail['To']}\nSubject: {mail['Subject']}\n\n", "bold")
        body = Text(text_of(mail).rstrip(), "not bold")
        self._console.print(Panel(head + body, width=min(self._console.width, 90)))


def _template_of(work: Work, mail: EmailMessage) -> str | None:
    return work.db.scalar(select(OutboxRow.template).filter_by(message_id=str(mail["Message-ID"])))


def _guest_has_entered(work: Work) -> bool:
    return find_entrant(work, _qualifying(work), _YOU.addr_spec) is not None


def _episodes(work: Work) -> Sequence[Episode]:
    """The main one, and any audience game or home game."""
    return work.db.scalars(select(Episode).order_by(Episode.id)).all()


def _qualifying(work: Work) -> Episode:
    return [episode for episode in _episodes(work) if not episode.is_home_game][-1]


def _main_record(work: Work) -> bytes:
    return as_file(record_of(work, _episodes(work)[0]))


async def _typed_reply(console: Console) -> str:
    """Read in a thread that nobody joins, so that the daemon runs on and Ctrl-C works at once."""
    console.print("Type your reply, then an empty line to send it:", style="bold green")
    lines: list[str] = []
    loop, done = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        try:
            while (line := input("> ").strip()) or not lines:
                lines.extend(filter(None, [line]))
        except EOFError:
            pass
        loop.call_soon_threadsafe(done.set)

    threading.Thread(target=read, daemon=True).start()
    await done.wait()
    if not lines:
        raise EOFError
    return "\n".join(lines)


async def _save_site(studio: Studio, folder: Path) -> None:
    from bot.render.site.keeper import Keeper

    Keeper(studio.store, folder).update()


def _save(delivered: Sequence[Delivery], path: Path) -> None:
    box = mailbox.mbox(path)
    for delivery in delivered:
        box.add(delivery.raw.replace(b"\r\n", b"\n"))
    box.close()
