"""An episode by mail whose winner is known beforehand."""

from random import Random

from bot.simulate.demo.contestant import wanted_by
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import type_moves
from bot.simulate.rehearsal.moves import choose_moves
from bot.store.models import Episode
from rules.engine.asks import PASS, Quiz, Response
from tests.support.season import SETTLE


async def play_starring(season, star, others):
    """The star knows every answer, and the others pass."""
    rng, newest = Random(1), (await season.episode()).id
    while (episode := (await season.rows(Episode, id=newest))[0]).phase != "final":
        assert not episode.paused_at, season.text(HOST)
        wrote = False
        for player in (star, *others):
            asks, questions = await season.store.run(wanted_by, season.last(player))
            moves = choose_moves(asks, questions, rng)
            for name, ask in asks.items():
                if isinstance(ask, Quiz):
                    q = questions[ask.question_id]
                    right = Response(q.letter if q.options else q.answer, 50)
                    moves[name] = right if player is star else PASS
            if moves:
                wrote = await season.reply(player, type_moves(asks, moves, rng))
        if not wrote:
            assert await season.studio.wait_for_next_deadline()
    await season.wait(SETTLE)
