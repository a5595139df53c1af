"""What a player did stays theirs after their seat has gone to another."""

from bot.referee import league, seats
from bot.referee.episodes import latest_step, seat_at
from bot.referee.journal import Journal
from bot.referee.people import ensure_person
from bot.referee.player_mail import write_to
from bot.render.outbox_mail import render_mail
from bot.render.voice import Voice
from bot.store.models import Entrant, OutboxRow
from tests.support.green_room import green_room, play, play_on
from tests.support.season import ANN, BOB, CY, DAY, DEE, SETTLE

REST = "2. pass\n3. pass\n4. pass\n5. pass"


async def ann_answers(season, answer):
    await season.studio.server.add_user(DEE.addr_spec)
    await season.reply(ANN, f"1. {answer}, 50\n{REST}")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)


async def test_a_retake_retells_a_step_under_the_name_of_who_played_it(seated):
    await ann_answers(seated, "walrus")
    if (await seated.step())[1] == "held":
        await seated.command("1 wrong")
    for command in (f"replace Ann with {DEE}", "confirm", "overrule 1", "confirm"):
        await seated.command(command)
    for reader in (BOB, DEE):
        text = " ".join(seated.text(reader).split())
        assert text.startswith('Retake! Ann\'s "walrus" is right after all')
        assert "The buzz number was" in text and "Ann 50" in text and "Dee 50" not in text


async def test_an_answer_that_waited_for_its_ruling_is_not_the_newcomers(seated):
    def add_alternate(work):
        dee = ensure_person(work, DEE.addr_spec, "Dee")
        work.add(Entrant(episode_id=1, person_id=dee.id, entry={}, alternate=1))

    await seated.store.run(add_alternate)
    await ann_answers(seated, f"{(await seated.questions(ANN))[0].answer} mulch")
    assert await seated.step() == (1, "held")
    await seated.reply(ANN, "withdraw")
    await seated.reply(ANN, "confirm")
    await seated.wait(DAY)
    text = " ".join(seated.text(BOB).split())
    assert "Ann 50" in text and "Dee 50" not in text


def test_the_closing_mail_puts_no_wait_on_a_seats_last_holder():
    def closing(waits):
        fields = {"champion": 1, "returns": True, "waits": waits, "jackpot": 5}
        fields["winnings"] = {"1": 30, "2": 20, "3": 10}
        voice = Voice("net-poker", {"1": "Ann", "2": "Bob", "3": "Dee"})
        return voice.event({"kind": "episode_closed", "fields": fields}).splitlines()

    usual, with_a_retirement = closing({"2": 3, "3": 3}), closing({"2": 10, "3": 3})
    assert "Dee: CY$10" in usual and "Dee: CY$10" in with_a_retirement
    assert "The others who played may qualify again after sitting out 3 episodes." in usual
    assert "Having retired, Bob sits out 10 episodes." in with_a_retirement


async def test_a_substitute_who_never_moved_is_told_the_wait_that_they_get(tmp_path):
    def is_in_round_2(step):
        return any(piece["fields"].get("round") == 2 for piece in step.board) or any(
            "card" in ask["kind"] for turn in step.turns for ask in turn.asks
        )

    def act(work):
        episode = play(work, "net-poker", until=is_in_round_2)
        for turn in latest_step(work, episode).turns:
            newcomer = ensure_person(work, f"sub{turn.seat}@example.org", f"Sub{turn.seat}")
            seats.hand_over(work, episode, seat_at(episode, turn.seat), newcomer)
        play_on(work, episode, lambda step: bool(Journal(work, episode).game.table.out))
        [out] = [each for each in episode.seats if seats.is_out(work, episode, each)]
        write_to(work, episode, out, "news")
        told = render_mail(work, work.db.query(OutboxRow).order_by(-OutboxRow.id).first()).text
        play_on(work, episode)
        return told, league.career(work, "net-poker", out.person).wait

    async with green_room(tmp_path) as store:
        told, wait = await store.run(act)
    assert wait == 0
    assert "free to enter the next episode" in told and "sitting out" not in told
