"""`set`, its record, and the commands that show a league."""

from bot.leagues.corrections import show_figures
from bot.referee.lifecycle import finalize
from tests.support.green_room import open_entries, play, say
from tests.support.leagues import HEADER, LEAGUE, bring, careers


async def test_wordings(store):
    def job(work):
        bring(work, LEAGUE + "Tom Waits,tom@example.org,net-poker,0,0,1,,")
        for n, line in enumerate((
            "set net-poker Tom wait {}", "Set Tom Waits's wait to {} episodes, please.",
            "set wait for Tom Waits to {} in Net Poker", "set net-poker wait tom {}",
            "set tom@example.org waits = {}", "set the wait to {} for Tom",
            "set Tom's Net Poker wait to {}", "set Tom Waits net-poker wait: {}",
        ), 1):  # fmt: skip
            said = say(work, line.format(n))
            assert careers(work)["Tom Waits"].wait == n, (line, said)
        for n, line in enumerate((
            "set net-poker jackpot {}000", "set the Net Poker jackpot to CY${},000.",
            "set jackpot for net poker at {}k", "please set the next jackpot to {} 000",
        ), 1):  # fmt: skip
            said = say(work, line.format(n))
            assert show_figures(work, "net-poker")["jackpot"] == n * 1000, (line, said)
        for n, line in enumerate((
            "set net-poker episode {}", "set the next episode of Net Poker to #{}",
            "set the next episode's number to {}",
        ), 213):  # fmt: skip
            said = say(work, line.format(n))
            assert show_figures(work, "net-poker")["episode"] == n, (line, said)

    store.transact(job)


async def test_what_is_unclear_or_impossible_changes_nothing(store):
    def job(work):
        bring(work, LEAGUE)
        before = careers(work), show_figures(work, "net-poker")
        for line in (
            "set", "set Bob wait", "set Bob wait -1", "set Bob winnings +500", "set Bob wait 2?",
            "set bob@example.org winnings by 500", "set Bob and Cy wait 2", "set Zed wait 2",
            "set bbo@example.org wait 2", "set Ann wait 2", "set Ann wins 1",
            "set Bob wait 2 weeks",
            "set Bob wait from 3 to 2", "set big-risk jackpot 5", "set net-poker episode 0",
            "set jackpot 65000 and episode 213", "set Bob jackpot 5", "set jackpot 1.5",
        ):  # fmt: skip
            assert "changed nothing" in say(work, line), line
            assert (careers(work), show_figures(work, "net-poker")) == before

    store.transact(job)


async def test_a_new_champion_is_kept_on_record(store):
    def job(work):
        bring(work, LEAGUE)
        say(work, "set Di streak 1")
        now = careers(work)
        assert (now["Di"].streak, now["Di"].wins, now["Di"].wait, now["Ann"].streak) == (1, 1, 0, 0)
        hers = say(work, "corrections Ann")
        assert "streak from 2 to 0" in hers and '"league.csv"' in hers and "Di" not in hers

    store.transact(job)


async def test_an_episode_is_left_alone_until_it_is_final(store):
    def job(work):
        bring(work, LEAGUE)
        open_entries(work, "net-poker")
        for line in ("set jackpot 5", "set Ann winnings 5", "set Bob streak 1"):
            assert "is under way" in say(work, line)
        assert "from 3 to 0" in say(work, "set Di wait 0")
        assert "reached #1" in say(work, "set net-poker episode 1")
        say(work, "cancel")
        episode = play(work, "net-poker", until="over")
        assert "is under way" in say(work, "set Bob winnings 5")
        finalize(work, episode)
        assert "to CY$5" in say(work, "set Bob winnings 5")

    store.transact(job)


async def test_players_come_a_page_at_a_time(store):
    def job(work):
        assert "Nobody has played" in say(work, "players") + say(work, "standings")
        bring(work, LEAGUE)
        bring(work, HEADER + "".join(f"P{n},p{n}@x.org,net-poker,{n},,,,\n" for n in range(60)))
        first = say(work, "players")
        assert "Ann is the champion" in first and "* Di: 3" in first and "page 1 of 2" in first
        assert say(work, "players net-poker page 2").count("@") == 14
        assert say(work, "players in Net Poker bob").count("@") == 1
        assert "1. Ann (champion)" in say(work, "standings")
        assert "P59" in say(work, "standings for net poker top 4")

    store.transact(job)
