from dataclasses import replace
from email.message import EmailMessage

import pytest

from bot.commands.attachments import read_attachments
from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.host import imports
from bot.commands.host.question_lines import labelled_fields, number_and_answer
from bot.commands.order import Order
from bot.questions import bank, pack_rows
from bot.questions.adding import own_questions
from bot.questions.export import as_csv
from bot.questions.importing.formats import read_questions
from bot.questions.pack import starter_pack
from bot.questions.pack_rows import copy_starter_pack
from bot.render.voice import Voice
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to
from bot.simulate.rehearsal import forecast
from bot.store.models import BankRow, Precedent
from rules.engine.questions import Need, Question
from tests.support.parsing import parsed

SHEET = b"question,answer,wrong\nCapital of Peru?,Lima,Cusco\nCapital of Chile?,Santiago,\n"
PERU = Question("text", "Capital of Peru?", "Lima", wrong=("Cusco",))


class Desk:
    def __init__(self, season):
        self.run, self.rows = season.store.run, season.rows

    async def say(self, name, words=""):
        [told] = (await self.run(run_commands, f"{name} {words}", Order(), [])).answers
        return Voice().event(told)

    async def load(self, content, name="bank.csv", **options):
        reading = read_questions(name, content)
        return Voice().event(await self.run(imports.add_imported, reading, **options))

    async def own(self):
        return await self.run(lambda work: [question for _, question, _ in own_questions(work)])

    async def rule(self, key, right):
        await self.run(lambda w: w.add(Precedent(question_id=PERU.id, answer_key=key, right=right)))

    async def precedents(self):
        return {(p.question_id, p.answer_key, p.right) for p in await self.rows(Precedent)}


@pytest.fixture
def desk(season):
    return Desk(season)


async def test_attached_question_files_are_imported_and_the_rest_ignored(desk):
    mail = EmailMessage()
    mail.set_content("question,answer\nIn the body?,No")
    attached = {
        "photo.jpg": b"\xff\xd8\xff\0",
        "ATT00001.txt": b"Sent from my phone",
        "Café quiz.CSV": SHEET + b"Unanswered?,,\n",
        "birds": b"#Q Owls fly.\n^ True\nA True\nB False\n",
        "old.xls": b"\xd0\xcf\x11\xe0",
    }
    for name, content in attached.items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    files = read_attachments(parsed(bytes(mail)))
    sheet, birds, old = map(Voice().event, await desk.run(imports.import_attachments, files))
    assert "Café quiz.CSV: added 2 questions" in sheet
    assert "row 4: the answer is missing" in sheet
    assert "true-or-false questions, for The Big Risk" in sheet
    assert "four-clue puzzles, for The Big Risk" in birds
    assert "starter pack fills in" in birds
    assert "I imported nothing" in old
    assert len(await desk.own()) == 3
    assert read_attachments(parsed(b"Subject: hello\n\nstatus")) == []


async def test_a_bank_sent_by_mail_is_played_and_mended_by_mail(season):
    mail = reply_to(season.last(HOST), HOST, "Here you are.", season.store.clock.now())
    mail.add_attachment(SHEET, "text", "csv", filename="capitals.csv")
    await season.studio.send(mail)
    assert "capitals.csv: added 2 questions" in season.text(HOST)
    said = await season.command(
        "Please add a question: How many metres in a marathon? answer: 42,195 kind: number\n"
        "Fix question 2 theme: Andes\naccept 1: Ciudad de los Reyes\nfind chile\nbank"
    )
    assert "answer: 42195" in said
    assert "also: Ciudad de los Reyes" in said
    assert said.count("#2 (free-text, Andes)") == 2
    assert "metres in a marathon" in await season.command("open net-poker")


async def test_nothing_is_added_twice(desk):
    said = await desk.load(SHEET + b"Capital of Peru?,Lima,\nCapital of Peru?,Quito,\n")
    assert "row 5: row 2 has the same question" in said
    assert "added 0 questions. 2 were in the bank already" in await desk.load(SHEET)
    birds = b"#Q Owls don't swim.\n^ True\nA True\nB False\n"
    await desk.load(birds, "birds")
    await desk.load(birds.replace(b"'", "’".encode()), "birds (1).txt")
    assert len(await desk.own()) == 3


async def test_a_changed_row_is_reported_and_overwrites_only_when_asked(desk):
    await desk.load(SHEET)
    changed = SHEET.replace(b"Santiago", b"Santiago de Chile")
    assert "row 3 differs from question 2" in await desk.load(changed)
    assert (await desk.own())[1].answer == "Santiago"
    assert "Updated 1" in await desk.load(changed, update=True)
    assert [q.answer for q in await desk.own()] == ["Lima", "Santiago de Chile"]


async def test_a_starter_question_becomes_the_hosts_own_and_stays_used(desk):
    await desk.run(copy_starter_pack)
    drawn, _ = await desk.run(bank.draw, Need("number"))
    await desk.load(as_csv(drawn))
    await desk.run(copy_starter_pack)
    [row] = await desk.rows(BankRow, fingerprint=drawn[0].id)
    assert row.last_drawn
    assert not row.starter


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (": Peru? answer: Lima", {"question": "Peru?", "answer": "Lima"}),
        ("Peru?\nanswer: Lima", {"question": "Peru?", "answer": "Lima"}),
        ("Peru? The answer is Lima", {"question": "Peru?", "answer": "Lima"}),
        ('Q: "Peru?" A: "Lima"', {"question": "Peru?", "answer": "Lima"}),
        (
            "Name the theme: da da ANSWER = Jaws",
            {"question": "Name the theme: da da", "answer": "Jaws"},
        ),
        ("Vitamin A: what? answer: retinol", {"question": "Vitamin A: what?", "answer": "retinol"}),
        (
            "Peru? Category: Cities, answer: Lima; wrong answers: Cusco",
            {"question": "Peru?", "theme": "Cities", "answer": "Lima", "wrong": "Cusco"},
        ),
    ],
)
def test_the_fields_of_a_line(words, fields):
    assert labelled_fields(words, "question") == fields


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("12: tea for 2", (12, "tea for 2")),
        ('question #12 "Lima"', (12, "Lima")),
        ("Lima for question 12.", (12, "Lima")),
        ("1984 for 12", (12, "1984")),
        ("12 -40", (12, "-40")),
        ("3 wise men for #12", (12, "3 wise men")),
        ("all", None),
    ],
)
def test_what_is_accepted_for_which_question(words, meant):
    assert number_and_answer(words) == meant


async def test_adding_and_finding(desk):
    line = "Which is in Perú? answer: Lima options: Quito | Lima theme: Cities"
    assert "#1 (multiple-choice, Cities) Which is in Perú?" in await desk.say("add question", line)
    assert "I added nothing" in await desk.say("add question", line)
    assert "I added nothing" in await desk.say("add question", "soon, I hope")
    assert "plain number" in await desk.say("add question", "How far? answer: far kind: number")
    assert "#1 (" in await desk.say("find", "questions about PERU, lim")
    assert "#1 (" in await desk.say("find", "#1")
    assert "No question matches" in await desk.say("find", "Peru Chile")
    assert len(await desk.own()) == 1


async def test_a_fix_keeps_the_number_and_the_used_mark_and_an_old_sheet_undoes_nothing(desk):
    await desk.load(SHEET)
    await desk.run(bank.draw, Need("text"))
    said = await desk.say("fix question", "1 question: What is Peru's capital? wrong:")
    assert "#1 (free-text, used) What is Peru's capital?" in said
    assert "added 0" in await desk.load(SHEET)
    assert (await desk.own())[0] == Question("text", "What is Peru's capital?", "Lima")
    assert "same as question 2" in await desk.say("fix question", "1 question: Capital of Chile?")
    assert "Fixed" in await desk.say("fix question", "1 question: Capital of Peru?")
    assert "no question 9999" in await desk.say("fix question", "9999 answer: Lima")
    assert "changed nothing" in await desk.say("fix question", "1 somehow")


async def test_a_fixed_starter_question_is_not_stocked_again(desk):
    first = starter_pack()[0]
    assert "#1 (" in await desk.say("find", first.text)
    await desk.say("fix question", "1 question: How many, then?")
    await desk.run(copy_starter_pack)
    texts = [
        row.question["text"] for row in await desk.rows(BankRow, kind=first.kind, replaced_by=None)
    ]
    assert texts.count("How many, then?") == 1
    assert first.text not in texts
    assert not await desk.own()


def next_release(monkeypatch, *pack):
    monkeypatch.setattr(pack_rows, "starter_pack", lambda: pack)


async def test_a_later_pack_corrects_and_withdraws_all_but_what_the_host_has_mended(
    desk, monkeypatch
):
    chile, fiji, mali = (
        Question("text", f"Capital of {c}?", "?") for c in ("Chile", "Fiji", "Mali")
    )
    next_release(monkeypatch, replace(PERU, answer="Cusco"), chile, fiji, mali)
    await desk.run(copy_starter_pack)
    await desk.run(bank.draw, Need("text"), [chile, fiji, mali])
    await desk.rule("lima", False)
    await desk.say("fix question", "2 answer: Santiago")
    await desk.say("fix question", "3 question: Fiji's capital? answer: Suva")

    togo = Question("text", "Capital of Togo?", "Lomé")
    next_release(monkeypatch, PERU, chile, fiji, togo)
    await desk.run(copy_starter_pack)
    rows = await desk.rows(BankRow, replaced_by=None)
    assert {row.id: (row.question["answer"], row.last_drawn) for row in rows} == {
        1: ("Lima", 1),
        2: ("Santiago", 0),
        3: ("Suva", 0),
        6: ("Lomé", 0),
    }
    assert await desk.precedents() == set()


async def test_a_reworded_link_keeps_its_place_in_a_chain(desk, monkeypatch):
    chain = [Question("text", f"Link {n}?", "x", theme="Chain", chained=True) for n in range(3)]
    for pack in (chain, [chain[0], replace(chain[1], text="The second link?"), chain[2]]):
        next_release(monkeypatch, *pack)
        await desk.run(copy_starter_pack)
    assert await desk.run(bank.draw, Need("text", 3, "Chain")) == (tuple(pack), False)


async def test_a_number_is_never_given_to_a_second_question(desk, monkeypatch):
    for text in ("First?", "Second?"):
        next_release(monkeypatch, Question("text", text, "x"))
        await desk.run(copy_starter_pack)
    assert [row.id for row in await desk.rows(BankRow)] == [2]


async def test_a_fix_keeps_only_the_precedents_that_still_apply(desk):
    await desk.load(SHEET)
    await desk.rule("limaperu", True)
    await desk.rule("callao", True)
    await desk.say("fix question", "1 theme: Cities wrong: Callao")
    assert await desk.precedents() == {((await desk.own())[0].id, "limaperu", True)}
    await desk.say("fix question", "1: the answer is Arequipa")
    assert await desk.precedents() == set()


async def test_accepting_overrides_a_ruling_and_a_listed_wrong_answer(desk):
    await desk.load(SHEET)
    await desk.rule("cusco", False)
    assert '"cusco" is right' in await desk.say("accept", "1: cusco")
    assert (await desk.own())[0] == Question("text", PERU.text, "Lima", also=("cusco",))
    assert await desk.precedents() == {(PERU.id, "cusco", True)}
    await desk.say("add question", "Owls fly. answer: true")
    assert "only one answer" in await desk.say("accept", "3: false")


async def test_the_scarcest_kind_decides_how_long_the_bank_lasts(desk):
    before = await desk.run(forecast.episodes_left)
    await desk.run(copy_starter_pack)
    assert await desk.run(forecast.episodes_left) == before
    assert before["net-poker"] >= 2
    assert before["video-slot"] is None
    await desk.load(as_csv(Question("number", f"Guess {n}?", "1") for n in range(3)))
    await desk.run(bank.draw, Need("number"))
    left = await desk.run(forecast.episodes_left)
    assert (left["high-survivor"], left["net-poker"]) == (2, 2)
    said = await desk.say("bank")
    assert "High Survivor: 2 episodes, or 26 with the starter pack filling in" in said
    assert "2 unused of 3" in said
