"""Drives a studio as its host and players would, and peeks at the database where a test must."""

from collections import defaultdict
from datetime import timedelta
from random import Random

from sqlalchemy import select

from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.qualifying import opening
from bot.simulate.demo.contestant import Contestant, wanted_by
from bot.simulate.demo.studio import HOST, LIST, person
from bot.simulate.demo.writing import text_of
from bot.store.models import Episode, EventRow

ANN, BOB, CY, DEE, EVE = map(person, ("Ann", "Bob", "Cy", "Dee", "Eve"))
SETTLE, REPLY, DAY = timedelta(minutes=5), timedelta(hours=48), timedelta(days=1)


def newest_episode(work):
    """Audience games aside."""
    return work.db.scalars(
        select(Episode).filter_by(parent_id=None).order_by(Episode.id.desc()).limit(1)
    ).one()


class Season:
    def __init__(self, studio):
        self.studio = studio
        self.store = studio.store
        self.wait = studio.wait
        self._mail = defaultdict(list)

    def mail(self, reader):
        self._mail[reader.addr_spec] += self.studio.new_mail_for(reader)
        return list(self._mail[reader.addr_spec])

    def last(self, reader):
        return self.mail(reader)[-1]

    def text(self, reader):
        return text_of(self.last(reader))

    async def reply(self, writer, text, to=None):
        """Returns the text of all that the writer got back."""
        before = len(self.mail(writer))
        await self.studio.reply(writer, to or self.last(writer), text)
        return "\n".join(map(text_of, self.mail(writer)[before:]))

    async def command(self, text):
        desk = [mail for mail in self.mail(HOST) if " desk" in mail["Subject"]]
        return await self.reply(HOST, text, desk[-1])

    def announcement(self):
        return [mail for mail in self.mail(LIST) if "qualify" in mail["Subject"]][-1]

    async def enter(self, entrant, off_by):
        target = await self.store.run(
            lambda work: int(opening(newest_episode(work)).qualifier.answer)
        )
        return await self.reply(entrant, f"My guess is {target + off_by:,}", self.announcement())

    async def seat(self, players=(ANN, BOB, CY)):
        for off_by, player in enumerate(players):
            await self.enter(player, off_by)
        await self.wait(3 * DAY)

    async def episode(self):
        return await self.store.run(newest_episode)

    async def step(self):
        """The newest step's number and state."""
        step = await self.store.run(lambda work: latest_step(work, newest_episode(work)))
        return step.number, step.state

    async def rows(self, model, **where):
        found = select(model).filter_by(**where)
        return await self.store.run(lambda work: work.db.scalars(found).all())

    async def events(self, kind):
        return [row.fields for row in await self.rows(EventRow, kind=kind)]

    async def game(self):
        return await self.store.run(lambda work: Journal(work, newest_episode(work)).game)

    async def questions(self, player):
        """Those of the player's open turn, with their answers."""
        asks, questions = await self.store.run(wanted_by, self.last(player))
        return [questions[ask.question_id] for ask in asks.values() if hasattr(ask, "question_id")]

    async def all_pass(self, *players):
        for player in players:
            await self.reply(player, "\n".join(f"{n}. pass" for n in range(1, 6)))

    async def play_on(self, players=(ANN, BOB, CY), until="final", seed=0, rambles=0):
        """Simulated play. `until` is a phase, or an async test."""
        cast = [Contestant(player, Random(f"{seed}{player}"), rambles) for player in players]
        for _ in range(400):
            episode = await self.episode()
            if await until() if callable(until) else episode.phase == until:
                return
            assert not episode.paused_at, self.text(HOST)
            if not await self._take_a_turn(cast):
                await self.studio.wait_for_next_deadline()
        raise AssertionError("the episode did not get there")

    async def _take_a_turn(self, cast):
        for contestant in cast:
            if text := await contestant.answer(self.store, self.last(contestant.address)):
                await self.reply(contestant.address, text)
                return True
        return False
