import re

import pytest

from bot.referee import league
from bot.simulate.demo.studio import HOST, LIST
from bot.simulate.demo.writing import text_of
from bot.store.models import CareerRow, InboxRow, Token
from rules.engine.codec import dump
from rules.engine.league import Outcome
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, newest_episode

PLAYERS = (ANN, BOB, CY)


@pytest.mark.slow
async def test_an_episode_from_announcement_to_the_next_one(seated):
    await seated.play_on(until="over", rambles=0.2)
    assert any("I think you mean" in text_of(mail) for mail in seated.mail(ANN))
    episode = await seated.episode()
    assert await seated.rows(CareerRow) == []
    assert "still under way" in await seated.command("open net-poker")
    for reader in (*PLAYERS, HOST, LIST):
        assert not any(episode.secret in text_of(mail) for mail in seated.mail(reader))

    await seated.wait(DAY)
    assert all(episode.secret in seated.text(player) for player in PLAYERS)
    assert {row.state for row in await seated.rows(InboxRow)} <= {"helpful", "unhelpful"}
    await assert_mail_is_private(seated)

    champion = PLAYERS[episode.outcome["returning"] - 1]
    loser = next(player for player in PLAYERS if player != champion)
    await seated.command("open net-poker")
    announcement = text_of(seated.announcement())
    assert f"{champion.display_name}, the champion" in announcement
    assert "The 2 closest" in announcement
    assert f"CY${episode.outcome['jackpot']:,}" in announcement
    assert "sit out 3 more episodes" in await seated.enter(loser, 0)
    assert "your seat" in await seated.enter(champion, 0)
    await seated.seat([DEE, EVE])
    assert f"* {champion.display_name} (you), the champion, with 1 win" in seated.text(champion)
    assert (await seated.game()).table.jackpot == episode.outcome["jackpot"]


async def assert_mail_is_private(season):
    tokens = await season.rows(Token)
    for reader in (*PLAYERS, LIST):
        foreign = [t.token for t in tokens if t.address not in (None, reader.addr_spec)]
        foreign += [other.addr_spec for other in (*PLAYERS, HOST) if other != reader]
        # From a word's start only: a token may end in "cy" just before "@example.test".
        pattern = re.compile("|".join(rf"\b{re.escape(secret)}" for secret in foreign))
        for mail in season.mail(reader):
            assert not pattern.search(str(mail.items()) + text_of(mail))
            assert mail.get("Auto-Submitted", "").startswith("auto-") == (reader != LIST)


async def test_no_mail_shows_an_open_answer_or_anothers_move(seated):
    answers = [question.answer for question in await seated.questions(ANN)]
    await seated.reply(ANN, "1. zeppelin, 83")
    await seated.reply(BOB, "status")
    await seated.reply(CY, "1. walrus, 5")
    await seated.command("pause")
    await seated.wait(7 * DAY)
    assert "digest" in seated.last(LIST)["Subject"]
    for reader in (BOB, CY, LIST):
        words = set(re.findall(r"\w+", " ".join(map(text_of, seated.mail(reader)))))
        assert words.isdisjoint(["zeppelin", "83", *answers])


@pytest.mark.parametrize(("wait", "retired"), [(3, ()), (5, (2,))])
async def test_a_wait_counts_down_with_each_later_episode(seated, wait, retired):
    def finish(work, outcome, seats):
        episode = newest_episode(work)
        everyone, episode.outcome = list(episode.seats), dump(outcome)
        playing = type("Seated", (), {"show": episode.show, "outcome": episode.outcome})
        playing.id, playing.seats = episode.id, everyone[:seats]
        league.record(work, playing)
        return league.career(work, "net-poker", everyone[1].person)

    first = Outcome((1,), {1: 900, 2: 50}, returning=1, waits={2: wait, 3: 3}, retired=retired)
    bob = await seated.store.run(finish, first, 3)
    assert (bob.wait, bob.winnings, bob.since_retirement) == (wait, 50, 0 if retired else 50)
    later = Outcome((1,), {1: 100}, returning=1)
    waits = [(await seated.store.run(finish, later, 1)).wait for _ in range(wait + 1)]
    assert waits == [*range(wait - 1, -1, -1), 0]
