from datetime import timedelta

import pytest

from bot.simulate.demo.studio import HOST, LIST, person
from bot.store.models import Base, Person, SeatRow, Turn
from rules.engine.questions import Question
from tests.support.bank import add_question
from tests.support.season import ANN, BOB, CY, DAY, DEE, REPLY, SETTLE

WORK = person("Ann.at.work")


async def test_rules_and_standings(seated):
    rules = await seated.reply(ANN, "Rules, please")
    assert "== Qualifying ==" in rules
    assert "== Settings ==" not in rules
    assert "none yet" in await seated.reply(BOB, "Hi!\nstandings")


async def test_a_name_and_a_time_zone_show_in_later_mail(seated):
    question = seated.last(ANN)
    assert "you're Annie O'Hara" in await seated.reply(ANN, "name: Annie O'Hara")
    assert "as a time zone" in await seated.reply(ANN, "My time zone is EST")
    await seated.reply(ANN, "time zone: tokyo")
    status = await seated.reply(ANN, "status", question)
    assert "Annie O'Hara (you)" in status
    assert " JST" in status
    assert " UTC" in await seated.reply(BOB, "status")


async def test_without_a_token_a_change_is_confirmed_from_the_stored_address(seated):
    await seated.studio.write(ANN, "Hello", "name: Mallory")
    assert [p.name for p in await seated.rows(Person, address=ANN.addr_spec)] == ["Ann"]
    assert "I would call you Mallory" in seated.text(ANN)
    assert "you're Mallory" in await seated.reply(ANN, "Confirm.")


async def test_a_move_beside_a_command_is_played_too(seated):
    answers = await seated.reply(ANN, "1. Lima, 42\nI'll be away for 3 days")
    assert 'Question 1: "Lima", buzz 42' in answers
    assert "None of your clocks will run" in answers


async def test_the_clock_waits_for_a_player_who_is_away(seated):
    await seated.all_pass(BOB, CY)
    assert "can hold a game only until" in await seated.reply(ANN, "away for 3 weeks")
    await seated.reply(ANN, "Away for 10 days")
    assert "Ann is away" in seated.last(BOB)["Subject"]
    assert "Ann is away" in seated.last(HOST)["Subject"]
    await seated.wait(10 * DAY + REPLY - SETTLE)
    assert await seated.step() == (1, "open")
    assert "can hold a game only until" in await seated.reply(ANN, "away for 10 days")
    await seated.wait(SETTLE)
    assert await seated.step() == (2, "open")


async def test_coming_back_early_starts_the_clock(seated):
    await seated.reply(ANN, "away for 10 days")
    await seated.wait(DAY)
    await seated.reply(ANN, "I'm back!")
    await seated.wait(REPLY)
    assert await seated.step() == (2, "open")


async def test_a_seat_that_is_given_up_goes_to_an_alternate_and_then_to_its_defaults(qualifying):
    await qualifying.seat((ANN, BOB, CY, DEE))
    assert "give up Net Poker #1" in await qualifying.reply(ANN, "I'd like to withdraw, sorry")
    await qualifying.reply(ANN, "confirm")
    assert "You're on!" in qualifying.text(DEE)
    await qualifying.reply(BOB, "withdraw")
    await qualifying.reply(BOB, "yes")
    assert "seat 2 plays its defaults" in qualifying.text(HOST)
    await qualifying.all_pass(DEE, CY)
    await qualifying.wait(SETTLE)
    assert await qualifying.step() == (2, "open")
    assert "have given up" in qualifying.text(BOB)


async def test_a_second_address_plays_once_both_have_confirmed(seated):
    question = seated.last(ANN)
    await seated.studio.server.add_user(WORK.addr_spec)
    await seated.reply(ANN, f"Please link {WORK.addr_spec}")
    assert seated.mail(WORK) == []
    await seated.reply(ANN, "confirm")
    await seated.reply(WORK, "1. Lima, 42", question)
    assert [turn for turn in await seated.rows(Turn) if turn.moves] == []
    await seated.reply(WORK, "confirm")
    await seated.reply(WORK, "1. Lima, 42", question)
    assert 'Question 1: "Lima", buzz 42' in seated.text(ANN)
    assert len(seated.mail(WORK)) == 1


async def test_another_players_address_cannot_be_linked(seated):
    written = len(seated.mail(BOB))
    await seated.reply(ANN, f"link {BOB.addr_spec}")
    await seated.reply(ANN, "confirm")
    assert len(seated.mail(BOB)) == written


async def test_stop_is_not_unsubscribe_and_unsubscribe_ends_all_mail(seated):
    assert "no more mail" not in await seated.reply(ANN, "stop")
    await seated.studio.write(ANN, "UNSUBSCRIBE", "")
    await seated.reply(ANN, "confirm")
    written = len(seated.mail(ANN))
    await seated.command("say to players: hello")
    await seated.command("open high-survivor")
    await seated.wait(REPLY)
    assert len(seated.mail(ANN)) == written
    assert "took nothing from this one" in await seated.enter(ANN, 0)
    await seated.reply(ANN, "confirm")
    assert "You're in" in await seated.enter(ANN, 0)


@pytest.mark.slow
async def test_forget_me_between_episodes_leaves_no_trace_and_the_game_whole(season):
    zelda = person("Zelda Quux")
    await season.command("open high-survivor")
    await season.seat((zelda, BOB))
    await season.play_on((zelda, BOB))
    await season.command("post digest")
    assert "Zelda Quux" in season.text(LIST)
    told = (await season.game()).told

    await season.wait(timedelta(days=90))
    await season.studio.write(zelda, "Goodbye", "Forget me, please.")
    assert "Done. I have erased" in await season.reply(zelda, "confirm")

    def everything(work):
        tables = Base.metadata.tables.values()
        return [tuple(row) for table in tables for row in work.db.execute(table.select())]

    stored = repr(await season.store.run(everything))
    assert "zelda" not in stored.lower()
    assert (await season.game()).told == told
    assert len(await season.rows(SeatRow)) == 2
    assert "Former Player" in await season.reply(BOB, "standings")


@pytest.fixture
async def beatles(season):
    """One free-text toss-up is open."""

    def stock(work):
        add_question(work, Question("number", "How many?", "1000"))
        add_question(work, Question("text", "Which 1965 Beatles film?", "Help!"))

    await season.store.run(stock)
    await season.command("open net-poker, toss ups = 1")
    await season.seat()
    return season


@pytest.mark.parametrize(
    ("mails", "answer"),
    [
        (["Help!, 42"], "Help!"),
        (["Help!\n42"], "Help!"),
        (["Help!", "yes", "42"], "Help!"),
        (["buzz 42", "help", "yes"], "help"),
        (["Call Me Maybe, 42", "yes"], "Call Me Maybe"),
        (["Protest, 42", "yes"], "Protest"),
        (["Status 42", "yes"], "Status"),
    ],
)
async def test_an_answer_that_is_a_commands_word_is_still_an_answer(beatles, mails, answer):
    for text in mails:
        await beatles.reply(ANN, text)
    held = (await beatles.rows(Turn, seat=1))[0].moves["q1"]["move"]
    assert (held["answer"].strip("!"), held["buzz"]) == (answer.strip("!"), 42)


async def test_beside_a_command_only_what_the_reader_is_sure_of_is_played(beatles):
    await beatles.reply(ANN, "buzz 42")
    assert "How this works" in await beatles.reply(ANN, "help")
    await beatles.reply(BOB, "Hi I would never say this, Help 42\ntime zone: London")
    assert [turn.complete for turn in await beatles.rows(Turn)] == [False] * 3


async def test_where_a_word_could_be_either_it_gets_help_and_changes_nothing_else(beatles):
    assert "How this works" in await beatles.reply(ANN, "help")
    assert "I would call you Maybe" in await beatles.reply(BOB, "Call me Maybe")
    assert [turn.complete for turn in await beatles.rows(Turn)] == [False] * 3


async def test_several_commands_and_an_entry_in_one_mail(qualifying):
    text = "My guess is 500\nAlso, call me Annie\ntime zone: New York"
    await qualifying.reply(ANN, "My guess is 400", qualifying.announcement())
    answers = await qualifying.reply(ANN, text)
    assert all(part in answers for part in ("guess as 500", "you're Annie", "America/New_York"))


async def test_a_move_with_no_number_is_played_beside_a_command(season):
    await season.command("open high-survivor")
    await season.seat((ANN, BOB))
    assert "hearts" in await season.reply(ANN, "Hearts\nSorry, I'm away until tomorrow, OK?")
    assert "give up High" in await season.reply(BOB, "I'm sorry, I have to drop out of this game.")
    assert "have given up" not in await season.reply(BOB, "Yes, but not today")
