"""A desk mail is about the episode that its last command was about."""

import threading

from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to
from bot.store.models import Episode

OPEN = "open high-survivor"


async def paused(season):
    return [episode.show for episode in await season.rows(Episode) if episode.paused_at]


async def test_a_reply_is_about_the_episode_of_the_last_command(qualifying):
    await qualifying.command("status net-poker")
    await qualifying.command(OPEN)
    html = qualifying.last(HOST).get_body(("html",)).get_content()
    assert "High Survivor" in html and "Net Poker" not in html
    await qualifying.command("pause")
    assert await paused(qualifying) == ["high-survivor"]
    await qualifying.command("resume\nstatus net-poker\npause")
    assert await paused(qualifying) == ["net-poker"]


async def test_a_mail_about_several_episodes_is_about_none(qualifying):
    await qualifying.command(f"{OPEN}\nstatus")
    await qualifying.command("pause")
    assert await paused(qualifying) == []


async def test_a_mailed_file_is_read_outside_the_lock_and_the_event_loop(season, monkeypatch):
    seen = []

    def read(raw):
        seen.append(threading.current_thread() is threading.main_thread())
        return []

    monkeypatch.setattr("bot.intake.batch.read_attachments", read)
    mail = reply_to(season.last(HOST), HOST, "help", season.studio.clock.now())
    mail.add_attachment("question,answer\nA?,B\n", filename="mine.csv")
    await season.studio.send(mail)
    assert seen == [False]
