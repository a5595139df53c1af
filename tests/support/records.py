"""Records of episodes played without mail, and ways to alter them."""

import json
from dataclasses import replace
from functools import cache
from random import Random

from bot.fairness.format import as_record
from bot.fairness.record import as_file, assemble
from bot.fairness.terms import terms_of
from bot.fairness.verify import verify
from bot.shows import SHOWS
from bot.simulate.rehearsal.playout import Playout
from bot.store.models import Episode
from rules.engine.codec import dump
from rules.engine.game import replay
from rules.engine.history import place_of_step, standing
from rules.engine.league import Career
from rules.engine.log import Closed, Retake, Start
from rules.engine.questions import Question

QUALIFIER = Question("number", "How many?", "30", also=("thirty",))
WITH_CHANCE = [name for name in SHOWS if name != "quiz"]


def playout_of(show, seed, pace="written"):
    seats = Random(seed).randint(show.fewest_seats, show.most_seats)
    start = Start((Career(),) * seats, show.revision, dump(show.settings()), entries=(42, 17, 5))
    if show.casting(show.settings()).need:
        start = replace(start, qualifier=QUALIFIER, entries=(*start.entries, 2.5, 60.0))
    return Playout(show, Random(seed), start=replace(start, pace=pace))


def told_by(game, void=False):
    return [
        {"kind": t.event.kind, "fields": dump(t.event), "audience": dump(t.audience), "void": void}
        for t in game.told
    ]


def retake_one(playout, events, rng):
    """Reverses a ruling, if there is one, and plays on. Returns all events, the void included."""
    entries = standing(playout.log)
    steps = (entry for entry in entries if isinstance(entry, Closed))
    rulings = [(c, p) for c in steps for p in c.moves if p.right is not None]
    if not rulings:
        return events
    closed, played = rng.choice(rulings)
    before = entries[: place_of_step(entries, closed.step)]
    kept = len(replay(playout.show, playout.secret, before).told)
    for event in [event for event in events if not event["void"]][kept:]:
        event["void"] = True
    playout.log.append(Retake(closed.step, played.seat, played.name, not played.right))
    playout.game = replay(playout.show, playout.secret, playout.log)
    return events + told_by(playout.finish().game)[kept:]


def file_of(playout, events=None):
    outcome = dump(playout.game.outcome)
    name, start = playout.show.name, playout.log[0]
    terms = terms_of(name, 1, start, next(iter(start.careers), Career()))
    episode = Episode(show=name, number=1, secret=playout.secret, terms=terms, outcome=outcome)
    return as_file(assemble(episode, playout.log, events or told_by(playout.game)))


@cache
def _played(name, seed, retakes, pace):
    playout, rng = playout_of(SHOWS[name], seed, pace).finish(), Random(seed)
    events = told_by(playout.game)
    for _ in range(retakes):
        events = retake_one(playout, events, rng)
    return file_of(playout, events)


def record(name="net-poker", seed=0, retakes=0, pace="written"):
    return json.loads(_played(name, seed, retakes, pace))


def check(data):
    return verify(as_record(data))


def places(value, path=()):
    """Each member of each object and list, as its path, its holder and its key."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value, key
            yield from places(value[key], (*path, key))
