"""Databases hold these, so the values here never change. If one differs, mend the code."""

import pytest

from bot.judge.answer_key import answer_key
from bot.mail.message import Incoming
from rules.engine.questions import Question

MAIL = (
    b"From: =?utf-8?q?Zo=C3=AB?= <zoe@example.test>\r\nTo: bot@example.test\r\n"
    b"Subject: Re: a\r\n move\r\nDate: Mon, 1 Jan 2024 00:00:00 +0000\r\n"
    b"Message-ID: <1@example.test>\r\nIn-Reply-To: <0@example.test>\r\n\r\nCut 7\r\n\r\n"
)


@pytest.mark.parametrize(
    ("question", "id_"),
    [
        (Question("text", "Où est Straße?", "x", theme="Maps"), "1a3a490491ee211b"),
        (Question("choice", "Which?", "b", options=("b", "a")), "c60057fda21a5d28"),
        (Question("clues", "A metal.", "Tin", clues=("Soft.", "Sn.")), "7e22e55ad1deab39"),
    ],
)
def test_a_questions_id(question, id_):
    assert question.id == question.under("Another").id == id_


def test_a_mails_fingerprint():
    expected = "f98bc0fe4a6ea79d9058ae7b0f4155be8232a0ac6b14d618e72456444e16e4de"
    assert Incoming(MAIL).fingerprint == expected


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ("The  Côte d’Azur!", "thecotedazur"),
        ("Straße", "strasse"),
        ("C++", "cplusplus"),
        ("R&B", "randb"),
        ("3.5", "3.5"),
        ("-40°", "minus40degrees"),
        ("Æsop Łódź", "aesoplodz"),
        ("Москва", "moskva"),
        ("Αθήνα", "athina"),
        ("北京", "beijing"),
        ("½", "1/2"),
        ("Paris 😀", "paris"),
        ("?", "?"),
    ],
)
def test_an_answers_key(given, key):
    assert answer_key(given) == key
