"""Mail as the daemon sends it."""

from bot.mail.outbox import post
from bot.render.outbox_mail import size_of
from bot.simulate.demo.studio import LIST
from bot.simulate.demo.writing import new_mail
from tests.support.letters import buttons
from tests.support.season import ANN, SETTLE


def html_of(mail):
    return mail.get_body(("html",)).get_content()


async def test_a_question_asked_again_starts_a_new_thread(seated):
    for words in ("status", "status", "1. Lima", "2. Quito"):
        await seated.reply(ANN, words)
    subjects = [mail["Subject"] for mail in seated.mail(ANN)]
    assert len(set(subjects)) == len(subjects) >= 6


async def test_a_button_is_a_whole_reply(seated):
    await seated.reply(ANN, "withdraw")
    [(label, address, subject, body)] = buttons(html_of(seated.last(ANN)))
    assert label == "Confirm"
    await seated.studio.send(new_mail(ANN, address, subject, body, seated.store.clock.now()))
    assert "you have withdrawn" in seated.last(ANN)["Subject"]


async def test_a_broken_override_does_not_lose_the_mail(seated, tmp_path, caplog):
    own = tmp_path / "own"
    own.mkdir()
    (own / "a.j2").write_text(
        "{% macro player_help() %}\n{{ 1 // 0 }}{% endmacro %}"
        "{% macro heading(title) %}~ {{ title }} ~{% endmacro %}"
    )
    config = seated.store.config
    bot = config.bot.model_copy(update={"templates": own})
    seated.store.config = config.model_copy(update={"bot": bot})
    assert "~ Your move ~" in await seated.reply(ANN, "status")
    assert "== Your move ==" in await seated.reply(ANN, "help")
    assert "a.j2, line 2: ZeroDivisionError" in caplog.text


async def test_the_size_of_a_post_is_known_before_it_goes(season):
    facts = {"kind": "message", "fields": {"lines": ["Café ♠ " * 40] * 30}}
    size = await season.store.run(size_of, "word", facts)
    await season.store.run(post, LIST.addr_spec, "word", facts)
    await season.wait(SETTLE)
    sent = season.last(LIST)
    assert abs(len(sent.as_bytes(policy=sent.policy.clone(linesep="\r\n"))) - size) < 400
