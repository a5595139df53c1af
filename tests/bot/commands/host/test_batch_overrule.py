"""Several rulings are reversed with one preview, one confirmation and one retake."""

import pytest

from bot.commands.from_hosts.lines import commands_in
from bot.commands.host.ruling_numbers import NumberRange, spans_in
from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.simulate.demo.studio import HOST, LIST
from bot.store.models import LogRow, Precedent, RulingRow
from tests.support.season import ANN, BOB, CY, SETTLE, newest_episode
from tests.support.sweeps import sweep

pytestmark = pytest.mark.config(play={"review": "none"})


async def four_are_ruled_wrong(season):
    await season.reply(ANN, "1. walrus, 50\n2. narwhal, 50\n3. okapi, 50\n4. tapir, 50\n5. pass")
    await season.all_pass(BOB, CY)
    await season.wait(SETTLE)


async def rulings(season):
    return {row.number: row.right for row in await season.rows(RulingRow) if row.number}


@pytest.mark.parametrize(
    ("words", "spans", "rest"),
    [
        ("1, 3 and 4", [(1, 1), (3, 3), (4, 4)], ""),
        ("1,3,4.", [(1, 1), (3, 3), (4, 4)], "."),
        ("1 3 4 in net-poker 2", [(1, 1), (3, 3), (4, 4)], "net-poker 2"),
        ("#1 & #3", [(1, 1), (3, 3)], ""),
        ("rulings 1–4, and 7 to 9", [(1, 4), (7, 9)], ""),
        ("1 and 2 as right, 3 to wrong", [(1, 1, True), (2, 2, True), (3, 3, False)], ""),
        ("1 episode 3", [(1, 1)], "episode 3"),
        ("1 but not 3", [(1, 1)], "but not 3"),
        ("1.5", [], "1.5"),
        ("2, 3 and 5 - I was too harsh.", [(2, 2), (3, 3), (5, 5)], ""),
        ("2 in net-poker 3, because she was right", [(2, 2)], "net-poker 3"),
        ("2 - but not 3", [(2, 2)], "- but not 3"),
        ("2 - big risk", [(2, 2)], "- big risk"),
    ],
)
def test_ways_to_list_rulings(words, spans, rest):
    assert spans_in(words) == ([NumberRange(*span) for span in spans], rest)


def test_lines_are_one_command_unless_they_name_different_episodes():
    assert len(commands_in("overrule 1 in net-poker\nstatus\noverrule 2")) == 2
    assert len(commands_in("overrule 1 in net-poker\noverrule 2 in big-risk")) == 2


@pytest.mark.parametrize("text", ["overrule 1, 3 and 4", "overrule 3-4\nOverrule 1\noverrule 3"])
async def test_a_batch_is_one_preview_one_retake_and_one_mail_each(seated, text):
    await four_are_ruled_wrong(seated)
    before = [(reader, len(seated.mail(reader))) for reader in (HOST, ANN, BOB, CY)]
    preview = await seated.command(text)
    assert preview.count("You would make it right") == 3
    assert len(preview.split()) < 130
    await seated.reply(HOST, "confirm")
    assert [len(seated.mail(reader)) - n for reader, n in before] == [2, 1, 1, 1]
    assert await rulings(seated) == {1: True, 2: False, 3: True, 4: True}
    assert [row.entry["kind"] for row in await seated.rows(LogRow)].count("retake") == 1
    assert len(await seated.rows(Precedent)) == 3
    assert all(word in seated.text(BOB) for word in ("walrus", "okapi", "tapir"))
    await seated.command("post digest")
    assert "changed 3 rulings" in seated.text(LIST)


async def test_one_fault_in_the_list_changes_nothing(seated):
    await four_are_ruled_wrong(seated)
    for text, cause in {
        "overrule 1, 9 and 3": "no ruling 9",
        "overrule 1-999999": "no ruling 999999",
        "overrule 1\noverrule 2 wrong": 'Ruling 2 is already "wrong"',
        "overrule 1 but not 3": '"but not 3"',
        "overrule 1\noverrule the other": "Which ruling?",
    }.items():
        assert cause in await seated.command(text)
        assert "confirmed nothing" in await seated.reply(HOST, "confirm")


async def test_a_list_counts_in_a_reply_to_a_player(seated):
    await four_are_ruled_wrong(seated)
    await seated.reply(BOB, "Was that really fair to Ann?")
    assert (await seated.reply(HOST, "overrule 1, 3 and 4")).count("You would make it") == 3


@pytest.mark.slow
@pytest.mark.parametrize("opening", sweep(["net-poker express", "net-poker", "big-risk express"]))
async def test_rulings_of_several_steps_go_back_to_the_first_and_the_record_verifies(
    season, opening
):
    async def in_several_steps():
        return len({row.step_id for row in await season.rows(RulingRow) if row.number}) > 2

    await season.command(f"open {opening}")
    await season.seat()
    await season.play_on(until=in_several_steps)
    assert "void with the rest" in await season.command(f"overrule 1-{max(await rulings(season))}")
    assert "for a retake" in await season.reply(HOST, "confirm")
    await season.play_on()
    record = await season.store.run(lambda work: record_of(work, newest_episode(work)))
    assert [entry["kind"] for entry in record["log"]].count("retake") == 1
    verify(as_record(record))
