"""Made-up questions, leagues and members, of any size."""

import json
from random import Random

from bot.sheets.writing import csv_of
from rules.engine.questions import Question
from tests.support.quizzing import crowd_of

_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
_KINDS = "text", "text", "choice", "true_false", "number"
_IN_A_THEME = 50


def questions(count, seed=0, kinds=_KINDS):
    rng = Random(seed)

    def word():
        return "".join(rng.choices(_SYLLABLES, k=3)).title()

    for n in range(count):
        kind = kinds[n // _IN_A_THEME % len(kinds)]
        text = f"What did {word()} {word()} bring back from {word()} on voyage {n}?"
        options = tuple(word() + letter for letter in "lmnr") if kind == "choice" else ()
        answer = {"true_false": "true", "number": str(n + 100)}.get(kind) or (*options, word())[0]
        yield Question(kind, text, answer, options, theme=f"Voyages {n // _IN_A_THEME}")


def open_trivia_db(choices):
    results = [
        {"category": q.theme, "question": q.text, "correct_answer": q.answer}
        | {"incorrect_answers": q.options[1:]}
        for q in choices
    ]
    return json.dumps({"response_code": 0, "results": results}).encode()


def open_trivia_qa(choices):
    layout = "#Q {}\n^ {}\nA {}\nB {}\nC {}\nD {}\n"
    return "\n".join(layout.format(q.text, q.answer, *q.options) for q in choices).encode()


def league(count, show="Net Poker", write=csv_of):
    rows = (
        (each.display_name, each.addr_spec, show, f"${n * 10:,}", 2, 5)
        for n, each in enumerate(crowd_of(count))
    )
    return write(("name", "address", "show", "winnings", "wins", "played"), rows)


def members(count):
    return csv_of(("name", "address"), ((f"New {n}", f"new{n}@example.org") for n in range(count)))
