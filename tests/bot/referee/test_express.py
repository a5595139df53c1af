"""The referee and the host, with answers that were given ahead. Only the opening goes by mail."""

from random import Random

import pytest
from sqlalchemy import select

from bot.fairness.record import record_of
from bot.referee import retakes, rulings, seats, steps, swaps
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.referee.turn_moves import holding_of, save_holding
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.rehearsal.moves import choose_moves
from bot.store.models import EventRow, OutboxRow, Person
from rules.engine.asks import BEST, PASS, Response
from rules.engine.codec import load_asks
from tests.support.green_room import finalize, green_room, play
from tests.support.records import check
from tests.support.season import ANN, BOB, CY, DEE, newest_episode


def overrule(work, ruling):
    retakes.retake(work, retakes.plan(work, [ruling]), "host@example.org")


class Duel:
    """Net Poker at the express pace, stopped where an ask of this name first comes."""

    def __init__(self, work, name="round 2/pairs", seed=0):
        def reached(step):
            return any(ask["name"].startswith(name) for turn in step.turns for ask in turn.asks)

        self.work = work
        self.episode = play(work, "net-poker", until=reached, seed=seed, pace="express")
        self.first, self.second, *_ = (turn.seat for turn in self.step.turns)
        self.questions = dict(self.game.unplayed_questions)
        self.names = list(self.questions)
        self._earlier = len(rulings.published(work, self.episode))

    @property
    def rulings(self):
        """Those published since it stopped."""
        return rulings.published(self.work, self.episode)[self._earlier :]

    @property
    def step(self):
        return latest_step(self.work, self.episode)

    @property
    def game(self):
        return Journal(self.work, self.episode).game

    @property
    def asked(self):
        return {turn.seat: [ask["name"] for ask in turn.asks] for turn in self.step.turns}

    def right(self, **more):
        answers = {n: q.letter if q.options else q.answer for n, q in self.questions.items()}
        return {name: Response(answer, 50) for name, answer in answers.items()} | more

    def passes(self):
        return dict.fromkeys(self.names, PASS)

    def close(self, moves):
        for arrival, turn in enumerate(self.step.turns):
            holding = holding_of(turn)
            holding.add(moves.get(turn.seat, {}), (arrival, 0))
            save_holding(turn, holding)
        steps.close(self.work, self.step)

    def first_sweeps(self, **more):
        """The first player answers all five, and is then asked for the card of pair 1."""
        self.close({self.first: self.right(**more), self.second: self.passes()})

    def take_a_card(self):
        self.close({seat: {"card": 1} for seat in self.asked})

    def replace(self, seat):
        newcomer = self.work.add(Person(address="dee@example.org", name="Dee"))
        seats.hand_over(self.work, self.episode, self.episode.seats[seat - 1], newcomer)

    def told(self, kind):
        rows = select(EventRow).filter_by(kind=kind, void=False).order_by(EventRow.id)
        return [row.fields for row in self.work.db.scalars(rows)]

    def played(self):
        """The numbers of this mail's questions whose results have been told."""
        texts = [fields["question"] for fields in self.told("toss_up_closed")]
        return [n for n, q in enumerate(self.questions.values(), 1) if q.text in texts]

    def play_on(self, rng, meddle=lambda: None):
        while self.episode.phase == "playing":
            meddle()
            if self.step.state == "held":
                steps.release(self.work, self.step, {1: rng.random() < 0.5})
            elif self.step.state == "open":
                asks = {turn.seat: load_asks(turn.asks) for turn in self.step.turns}
                questions = self.game.questions
                self.close({seat: choose_moves(asks[seat], questions, rng) for seat in asks})

    def verified_record(self):
        self.play_on(Random(0))
        finalize(self.work, self.episode)
        record = record_of(self.work, self.episode)
        check(record)
        return record


def in_a_duel(config="", **where):
    """Runs a test of a `Duel` in one transaction."""

    def wrap(test):
        async def run(tmp_path):
            async with green_room(tmp_path, config) as store:
                await store.run(lambda work: test(Duel(work, **where)))

        return run

    return wrap


REVIEW_ALL = '[play]\nreview = "all"\n'


@in_a_duel()
def test_a_preference_plays_all_five_pairs_and_a_named_card_comes_first(duel):
    duel.first_sweeps(preference=BEST, card=2)
    assert duel.played() == [1, 2, 3, 4, 5]
    assert duel.told("pair_shared")[0]["taken"] == duel.told("pair_dealt")[0]["cards"][1]
    assert len(duel.told("best_card_chosen")) == 4


@in_a_duel()
def test_without_one_each_card_is_asked_for_and_the_opponent_hears_each_result(duel):
    duel.first_sweeps()
    assert (duel.played(), duel.asked) == ([1], {duel.first: ["card", "preference"]})
    duel.take_a_card()
    address = duel.episode.seats[duel.second - 1].person.address
    mails = select(OutboxRow).filter_by(recipient=address).order_by(OutboxRow.id.desc())
    news = [event["kind"] for event in duel.work.db.scalars(mails).first().facts["news"]]
    assert news == ["pair_shared", "pair_dealt", "toss_up_closed", "control_won"]


@in_a_duel()
def test_an_answer_left_unfinished_or_out_is_no_miss_and_is_asked_of_that_player_alone(duel):
    first, second, *_ = duel.names
    misses = len(duel.told("missed_deadline"))
    duel.close(
        {duel.first: duel.right(card=1), duel.second: {first: PASS, second: Response(buzz=9)}}
    )
    assert len(duel.told("missed_deadline")) == misses
    assert duel.asked == {duel.second: [second, "card", *duel.names[2:], "preference"]}
    duel.close({})
    assert duel.played() == [1, 2]
    assert duel.told("missed_deadline")[misses:] == [{"seat": duel.second}]


@in_a_duel(REVIEW_ALL)
def test_an_answer_goes_to_the_host_in_the_step_that_plays_it(duel):
    duel.first_sweeps()
    for name in duel.names[:2]:
        assert [(item["name"], item["counts"]) for item in duel.step.review] == [(name, True)]
        steps.release(duel.work, duel.step, {1: False})
        assert list(duel.asked) == [duel.second]
        duel.take_a_card()
    assert [row.name for row in duel.rulings] == duel.names[:2]


@in_a_duel(name="round 1/run")
def test_a_void_spare_is_told_to_nobody_and_stays_out_of_the_record(duel):
    needed = 5 - duel.told("head_starts_given")[0]["letters"][str(duel.first)]
    duel.close({duel.first: duel.right()})
    while not duel.told("round_won"):
        duel.close({seat: {names[0]: PASS} for seat, names in duel.asked.items()})
    void = list(duel.questions.values())[needed:]
    assert duel.told("spares_void") == [{"count": len(void)}]
    assert len(duel.rulings) == needed
    assert void[0].id not in seats.still_to_play(duel.work, duel.episode)
    record = str(duel.verified_record())
    assert not any(question.text in record for question in void)


@in_a_duel()
def test_a_retake_goes_back_to_the_step_that_played_the_answer_and_asks_the_rest_afresh(duel):
    duel.first_sweeps()
    for _ in range(3):
        duel.take_a_card()
    number = duel.told("toss_up_closed")[-3]["number"]
    overrule(duel.work, duel.rulings[1])
    assert (duel.played(), len(duel.told("pair_shared"))) == ([1, 2], 1)
    assert duel.told("toss_up_closed")[-1]["number"] == number
    assert list(duel.asked) == [duel.second]
    duel.take_a_card()
    fresh = dict(duel.game.unplayed_questions).values()
    assert list(duel.asked) == [duel.first, duel.second]
    assert len(fresh) == 3
    assert not set(fresh) & set(duel.questions.values())
    duel.verified_record()


@in_a_duel()
def test_a_question_thrown_out_after_it_was_answered_ahead_is_asked_anew_in_its_turn(duel):
    duel.first_sweeps()
    going, step = duel.questions[duel.names[1]], duel.step
    assert going.id in seats.still_to_play(duel.work, duel.episode)
    swaps.throw_out(duel.work, duel.episode, going.id)
    assert duel.step is step
    duel.take_a_card()
    assert dict(duel.game.unplayed_questions)[duel.names[1]] != going
    assert [names[:2] for names in duel.asked.values()] == [[duel.names[1], "card"]] * 2
    duel.close({})
    assert duel.played() == [1, 3]
    duel.verified_record()


@in_a_duel()
def test_one_that_nobody_answered_ahead_can_be_swapped_too(duel):
    duel.close({duel.first: {duel.names[0]: duel.right()[duel.names[0]]}})
    assert duel.asked == {duel.first: ["card", "preference"]}
    assert duel.questions[duel.names[1]].id in seats.still_to_play(duel.work, duel.episode)


@in_a_duel()
def test_a_new_player_inherits_neither_answers_nor_a_preference(duel):
    duel.close({duel.first: duel.right(), duel.second: duel.passes() | {"preference": BEST}})
    duel.replace(duel.second)
    duel.take_a_card()
    assert duel.asked == {duel.second: [duel.names[1], "card", *duel.names[2:], "preference"]}


@pytest.mark.slow
@in_a_duel(REVIEW_ALL)
def test_nor_when_the_step_that_took_them_is_with_the_host(duel):
    duel.close({duel.first: duel.right(), duel.second: duel.right(preference=BEST)})
    assert duel.step.state == "held"
    duel.replace(duel.second)
    assert [(turn.complete, len(turn.moves)) for turn in duel.step.turns] == [(True, 5), (False, 0)]
    duel.verified_record()


@pytest.mark.slow
@in_a_duel(REVIEW_ALL)
def test_nor_when_a_later_step_is_with_the_host(duel):
    duel.close({duel.first: duel.right(), duel.second: duel.right()})
    steps.release(duel.work, duel.step, {})
    duel.take_a_card()
    assert duel.step.state == "held"
    duel.replace(duel.second)
    assert {played.seat for played in duel.game.unplayed_answers} == {duel.first}
    duel.verified_record()


async def meddled_with(folder, seed):
    """The host throws questions out, overrules and replaces players, at seeded random."""

    def run(work):
        duel, rng = Duel(work, "round 1/run", seed), Random(seed)
        acts = iter(range(6))

        def meddle():
            if rng.random() > 0.25 or (act := next(acts, None)) is None:
                return
            unplayed = list(dict(duel.game.unplayed_questions).values())
            ruled = rulings.published(work, duel.episode)
            if unplayed and rng.random() < 0.5:
                swaps.throw_out(work, duel.episode, rng.choice(unplayed).id)
            elif ruled and rng.random() < 0.6:
                overrule(work, rng.choice(ruled[-4:]))
            else:
                newcomer = work.add(Person(address=f"new{act}@example.org", name=f"New {act}"))
                seats.hand_over(work, duel.episode, rng.choice(duel.episode.seats), newcomer)

        duel.play_on(rng, meddle)
        assert duel.verified_record()["log"][0]["pace"] == "express"

    async with green_room(folder, REVIEW_ALL * (seed % 2)) as store:
        await store.run(run)


@pytest.mark.slow
async def test_whatever_the_host_does_the_episode_ends_and_verifies(tmp_path):
    await meddled_with(tmp_path, 2)


async def test_the_host_chooses_the_pace_on_opening_and_everyone_is_told(season):
    assert "Name one pace" in await season.command("open net-poker express, as written")
    assert "at the express pace" in await season.command(
        "Open Net Poker at the express pace, please"
    )
    assert "express pace" in season.text(LIST)
    assert "at the express pace" in await season.command("status")
    assert not (await season.episode()).live

    await season.studio.server.add_user(ANN.addr_spec)
    await season.command(f"open high-survivor live and express with {ANN.addr_spec}")
    assert (await season.episode()).live
    assert "express pace" in season.text(LIST)
    assert "your choices for deals 1, 3, 4 and 5" in await season.reply(ANN, "Deal 2: hearts")
    answer = await season.reply(ANN, "and clubs for the rest")
    assert "Deal 2: hearts\nDeal 3: clubs" in answer
    assert (await season.episode()).phase == "over"


@pytest.mark.config(play={"review": "all"})
async def test_everyone_hears_why_a_held_step_is_open_again_after_a_withdrawal(season):
    def moved_ahead(work):
        episode = newest_episode(work)
        step = latest_step(work, episode)
        ahead = [turn for turn in step.turns if any(ask.get("ahead") for ask in turn.asks)]
        names = [episode.seats[turn.seat - 1].person.name for turn in ahead]
        return names if step.state == "held" and len(names) > 1 else []

    await season.command("open net-poker express")
    await season.seat((ANN, BOB, CY, DEE))
    await season.play_on(until=lambda: season.store.run(moved_ahead))
    players = {player.display_name: player for player in (ANN, BOB, CY)}
    leaver, other, *_ = (players[name] for name in await season.store.run(moved_ahead))
    ruling = season.last(HOST)
    await season.reply(leaver, "withdraw")
    await season.reply(leaver, "confirm")

    assert "open again, for the newcomer" in season.text(HOST)
    assert "Everyone else's moves stand" in season.text(other)
    assert "I made no ruling" in await season.reply(HOST, "1 wrong", ruling)
