"""A question's credit goes wherever the question is published, and nowhere else."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.questions.adding import add_questions, own_questions
from bot.questions.export import as_csv, as_xlsx
from bot.questions.importing.formats import read_questions
from bot.questions.importing.open_trivia_db import CREDIT
from bot.referee.lifecycle import finalize
from bot.render.digest import post_digest
from bot.render.outbox_mail import render_mail
from bot.render.recap import FORMATS, recap
from bot.render.site.keeper import Keeper
from bot.sheets.grid import Place
from bot.store.models import Episode, OutboxRow
from rules.engine.questions import Question
from tests.support.following import follow, start
from tests.support.green_room import open_entries
from tests.support.site_pages import play_quiz
from tests.support.trivia_server import item

LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"
FILE = json.dumps({"response_code": 0, "results": [item(n) for n in range(60)]}).encode()
QUALIFIER = Question("number", "How many cups has the café?", "412", credit=CREDIT)


def add(work, content=FILE, **how):
    return add_questions(work, read_questions("", content).questions, **how)


def own(work):
    return [question for _, question, _ in own_questions(work)]


def credited_mail(work):
    """The templates of the mail with the credit, which must be just that with a question."""
    credited = set()
    for row in work.db.query(OutboxRow).all():
        letter = render_mail(work, row)
        asks = "has multiple sign" in letter.text or QUALIFIER.text in letter.text
        assert letter.text.count(CREDIT) == asks, letter.text
        assert not letter.html or (f'href="{LICENCE}"' in letter.html) == asks
        credited |= {row.template} if asks else set()
    return credited


def credited_files(store, site):
    Keeper(store, site).update()
    files = [path for path in site.rglob("*.*") if path.parent.name != "rules"]
    texts = {str(path.relative_to(site)): path.read_text() for path in files}
    for path, text in texts.items():
        assert (LICENCE in text) == ("has multiple sign" in text or "many cups" in text), path
    return {path for path, text in texts.items() if LICENCE in text}


def test_an_episode_and_its_home_games(bare_store, tmp_path):
    def played(work):
        add(work)
        follow(work, episode := start(work, "dealers-choice"))
        post_digest(work)
        assert {"turn", "round"} <= credited_mail(work)
        return episode.id

    episode_id = bare_store.transact(played)
    assert credited_files(bare_store, tmp_path / "site")

    def published(work):
        finalize(work, episode := work.db.get(Episode, episode_id))
        record = record_of(work, episode)
        assert CREDIT in json.dumps(record)
        verify(as_record(record))

    bare_store.transact(published)


def test_a_quiz_and_a_qualifier(bare_store, tmp_path):
    def opened(work):
        add(work)
        add_questions(work, [(Place("line", 1), QUALIFIER)])
        open_entries(work, "net-poker")
        return open_entries(work, "quiz")

    quiz, site = bare_store.transact(opened), tmp_path / "site"
    assert {"index.html", "feed.xml"} < credited_files(bare_store, site)
    assert ElementTree.parse(site / "feed.xml").findtext("{*}rights").endswith(CREDIT)

    def played(work):
        episode = work.db.get(Episode, quiz.id)
        assert LICENCE not in recap(work, episode, "markdown")
        play_quiz(work, {"Dee": "111"}, episode)
        post_digest(work)
        assert {"announcement", "open_call", "open_result", "digest"} <= credited_mail(work)
        assert all(LICENCE in recap(work, episode, format_) for format_ in FORMATS)

    bare_store.transact(played)
    assert len(credited_files(bare_store, site)) >= 4


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_it_survives_a_fix_an_export_and_a_sheet_without_it(bare_store, write):
    bare_store.transact(add)
    assert run_from_shell(bare_store, "fix question 1 question: Which is it?")[1]
    questions = bare_store.transact(own)
    assert [q for _, q in read_questions("", write(questions)).questions] == questions
    bare = write([replace(question, credit="", theme="Bars") for question in questions])
    assert bare_store.transact(add, bare, update=True).updated == 60
    assert {question.credit for question in bare_store.transact(own)} == {CREDIT}


def test_importing_a_file_again_credits_what_an_earlier_release_took_from_it(bare_store):
    read = read_questions("", FILE).questions
    bare_store.transact(add_questions, [(at, replace(q, credit="")) for at, q in read])
    assert bare_store.transact(add).known == 60
    assert {question.credit for question in bare_store.transact(own)} == {CREDIT}
