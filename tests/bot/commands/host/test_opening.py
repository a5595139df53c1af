"""What `open`, `schedule` and `swap` make of a host's words, with no mail."""

import pytest

from bot.questions import editing
from bot.questions.adding import add_questions
from bot.questions.importing.imported import Place
from bot.referee import lifecycle, swaps
from bot.referee.episodes import under_way
from bot.referee.journal import Journal
from bot.store.models import BankRow
from rules.engine.questions import Question
from tests.support.green_room import in_shell, play, say


def stock(work, **counts):
    themes = [(theme.replace("_", " "), n) for theme, count in counts.items() for n in range(count)]
    questions = [Question("text", f"{theme} {n}?", "Yes", theme=theme) for theme, n in themes]
    questions.append(Question("number", "How many?", "7"))
    add_questions(work, [(Place("row", 1), question) for question in questions])


def opened(work, words):
    """The episode's theme, whether it is live, and its pace; or else the refusal."""
    with work.db.begin_nested() as trial:
        said = say(work, f"open {words}")
        found = [(e.opening["theme"], e.live, e.opening["pace"]) for e in under_way(work)]
        trial.rollback()
    return found[0] if found else said


async def test_a_theme_is_told_from_live_and_the_pace(store):
    expected = {
        "theme Live Music": ("Live Music", False, "written"),
        "theme live-music express": ("Live Music", False, "express"),
        "live theme Music": ("Music", True, "written"),
        "theme Music, live": ("Music", True, "written"),
        "express": (None, False, "express"),
        "theme Express": ("Express", False, "written"),
        "theme Express at the express pace": ("Express", False, "express"),
    }
    await store.run(stock, Live_Music=1, Music=1, Express=1)
    for words, wanted in expected.items():
        assert await store.run(opened, f"net-poker {words}") == wanted, words
    assert isinstance(await store.run(opened, "net-poker pace live"), str)


async def test_a_show_with_no_use_for_a_theme_declines_one(store):
    assert "The Big Risk takes no theme" in await store.run(opened, "big-risk theme Word Bridge")


@pytest.mark.parametrize(("word", "value"), [("true", True), ("Yes", True), ("off", False)])
async def test_a_setting_may_be_true_or_false(store, word, value):
    await store.run(say, f"open dealers-choice, duel tie bet = {word}")
    [episode] = await store.run(under_way)
    assert episode.opening["settings"]["duel_tie_bet"] is value


async def test_a_season_keeps_the_pace_of_its_latest_schedule(store):
    def next_pace(work, words):
        said = say(work, f"schedule high-survivor {words}")
        lifecycle.open_next(work, play(work, "high-survivor"))
        [episode] = under_way(work)
        lifecycle.cancel(work, episode)
        return episode.opening["pace"], "express pace" in said

    assert await store.run(next_pace, "express after 2 days") == ("express", True)
    assert await store.run(next_pace, "after 2 days") == ("written", False)


async def test_a_question_from_another_theme_keeps_its_number_when_swapped_in(store):
    def swap_twice(work):
        stock(work, Rivers=5, Hills=2)
        episode = play(work, "net-poker", until=lambda step: True)
        swaps.throw_out(work, episode, next(iter(Journal(work, episode).game.questions)))
        newcomer = swaps.draws_of(Journal(work, episode))[0].questions[0]
        assert (newcomer.text, newcomer.theme) == ("Hills 0?", "Rivers")
        row = work.db.query(BankRow).filter_by(fingerprint=newcomer.id).one()
        say(work, f"swap question {row.id}")
        return swaps.draws_of(Journal(work, episode))[0].questions[0].text

    assert await store.run(swap_twice) == "Hills 1?"


async def test_swap_follows_an_old_wordings_number(store):
    def swap_the_old(work):
        stock(work, Rivers=1)
        row = work.db.query(BankRow).filter_by(theme="Rivers").one()
        editing.rewrite(work, row, Question("text", "Longest?", "Nile", theme="Rivers"))
        old = work.db.query(BankRow).filter_by(replaced_by=row.id).one()
        return say(work, f"swap question {old.id}"), row.last_drawn

    said, last_drawn = await store.run(swap_the_old)
    assert "Longest?" in said
    assert last_drawn > 0


async def test_the_shell_fails_when_an_episode_could_not_go_on(store, tmp_path, monkeypatch):
    await store.run(play, "high-survivor", until="over")
    monkeypatch.setattr(lifecycle, "finalize", lambda *_: 1 / 0)
    await in_shell(tmp_path, "host", "close")
    code, printed = await in_shell(tmp_path, "host", "confirm")
    assert (code, "could not go on" in printed) == (1, True)
