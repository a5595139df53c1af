"""A mail's first lines are true beside what its reader was last told."""

import re

import pytest

from bot.render.samples import samples
from bot.render.voice import Voice
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import text_of
from rules.shows import SHOWS
from tests.support.letters import buttons
from tests.support.season import ANN, BOB, CY, DAY, SETTLE


def lead(season, reader):
    return season.text(reader).split("\n")[0]


async def test_after_a_retake_the_lead_gives_the_ruling_and_each_score_as_it_stands(seated):
    second = (await seated.questions(BOB))[1].answer
    await seated.reply(ANN, "1. walrus, 50\n2. pass\n3. pass\n4. pass\n5. pass")
    await seated.reply(BOB, f"1. pass\n2. {second}, 50\n3. pass\n4. pass\n5. pass")
    await seated.all_pass(CY)
    await seated.wait(SETTLE)
    assert lead(seated, BOB).startswith("You're up 10 points, and have 20 points.")
    await seated.command("overrule 1")
    await seated.command("confirm")
    ruling = '"walrus" is right after all, so play goes back to that answer.'
    assert lead(seated, ANN).startswith(f"Retake! Your {ruling} You have 20 points.")
    assert lead(seated, BOB).startswith(f"Retake! Ann's {ruling} You have 20 points.")
    assert lead(seated, CY).startswith(f"Retake! Ann's {ruling} You have 10 points.")
    assert "You're up" not in seated.text(BOB)


def test_the_former_holders_news_is_no_lead():
    missed = {"kind": "missed_deadline", "fields": {"seat": 1}}
    gist = Voice("net-poker", {"1": "Dee"}, 1)["gist"]
    assert gist([missed]) == "Your time ran out."
    assert gist([missed | {"names": {"1": "Ann"}}]) == ""


def test_a_lead_counts_all_the_deals_in_its_mail():
    last = [s for s in samples(SHOWS["high-survivor"], pace="express") if s.template == "turn"][-1]
    deals = [item for item in last.facts["news"] if item["kind"] == "survivor_dealt"]
    survived = sum(deal["fields"]["calls"][str(last.voice.me)]["survived"] for deal in deals)
    assert last.voice["gist"](deals) == f"You survived {survived or 'none'} of {len(deals)} deals."


def test_a_lead_names_every_card_won_and_no_hand_that_was_traded_away():
    def event(kind, **fields):
        return {"kind": kind, "fields": {"seat": 1, **fields}}

    gist = Voice("net-poker", {"1": "Ann", "2": "Bob"}, 1)["gist"]
    pairs = [
        event("pair_shared", opponent=2, taken="AS", left="9D"),
        event("pair_shared", seat=2, opponent=1, taken="KS", left="QD"),
    ]
    assert gist(pairs) == "The A♠ and Q♦ are yours."
    assert gist(pairs[1:]) == "The Q♦ is yours."
    told = [s for s in samples(SHOWS["net-poker"], pace="express") if s.template == "turn"]
    leads = [s.voice["gist"](s.facts["news"]) for s in told]
    paid = [words for words in leads if "Your hand" in words]
    assert len(paid) == 3
    assert not any("You turned up" in words for words in paid)


async def test_the_welcome_finds_all_well(season):
    assert "Health: all is well" in season.text(HOST)
    assert "last read: never" not in season.text(HOST)


async def test_a_status_that_waited_for_the_daemon_does_not_say_that_it_is_stopped(season):
    await season.studio.stop_daemon()
    await season.command("status")
    await season.wait(DAY)
    await season.studio.start_daemon()
    [status] = (text_of(mail) for mail in season.mail(HOST) if "status" in mail["Subject"])
    assert "Health: all is well" in status


@pytest.mark.parametrize("occasion", ["first", "reminder", "status"])
async def test_the_doubtful_answer_leads_and_the_example_changes_no_ruling(seated, occasion):
    first, second, third = (q.answer for q in (await seated.questions(ANN))[:3])
    await seated.reply(ANN, f"1. {first}, 5\n2. {second}, 5\n3. {third} mulch, 5\n4. pass\n5. pass")
    await seated.all_pass(BOB, CY)
    await seated.wait(SETTLE)
    if occasion == "reminder":
        await seated.wait(DAY * 0.8)
    elif occasion == "status":
        await seated.command("status")
    text = seated.text(HOST)
    doubtful, sure = text.split("== I am sure of these ==")
    [proposal] = re.findall(rf'1\. Ann said "{third} mulch". I propose: (\w+) \(doubtful', doubtful)
    assert f'2. Ann said "{first}"' in sure
    if occasion != "status":
        assert f'Is Ann\'s "{third} mulch" right?' in text.split("\n")[0]
        assert re.findall(r'"(\d+ (?:right|wrong))"', text) == [f"1 {proposal.lower()}"]
        html = seated.last(HOST).get_body(("html",)).get_content()
        assert [body for *_, body in buttons(html)] == ["approve"]
    await seated.reply(HOST, "1 wrong")
    rulings = [event["right"] for event in await seated.events("toss_up_closed")]
    assert rulings[:3] == [True, True, False]


def test_answers_that_were_listed_by_an_earlier_release_keep_their_numbers():
    question = {"text": "Who?", "answer": "Emma", "options": [], "also": [], "judging": "loose"}
    sure = {"seat": 1, "given": "Emma", "right": True, "sure": True, "why": "accepted"}
    sure |= {"counts": True, "question": question}
    docket = [sure, sure | {"given": "Gemma", "right": False, "sure": False}]
    voice = Voice(None, {"1": "Ann"})
    assert re.findall(r"(?m)^\d", voice["docket"](docket)) == ["2", "1"]
    assert voice["how_to_rule"](docket).endswith('"2 wrong".')
