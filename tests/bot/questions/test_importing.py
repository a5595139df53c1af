import json
from base64 import b64encode
from collections import Counter
from datetime import datetime
from html import escape
from urllib.parse import quote, quote_plus

import pytest
from openpyxl import Workbook

from bot.questions.importing.open_trivia_db import CREDIT
from bot.sheets import workbook
from bot.sheets.faults import LARGEST_FILE, BadFile
from rules.engine.questions import Question
from tests.support.question_files import faults, questions, read, refused, xlsx, zipped

CLEAN = 'question,answer\nBond’s number?,007\n"In a café, three quarters?",3/4\n'
EXPECTED = [
    Question("text", "Bond’s number?", "007"),
    Question("text", "In a café, three quarters?", "3/4"),
]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", ",\n", "\n,\n")),
        *(
            CLEAN.replace("n,", f"n{s}").replace('",', f'"{s}').replace("?,", f"?{s}")
            for s in ";\t|"
        ),
        "My quiz; questions, and more\n\n" + CLEAN,
        "sep=,\n" + CLEAN + CLEAN.partition("\n")[0],
        CLEAN.replace("question,answer", " QUESTION , Correct_Answer"),
        CLEAN.replace("question,answer", "Q,A"),
        CLEAN.replace("007", '="007"').replace("a café", "a\xa0\ncafe\u0301"),
        CLEAN.replace('",', '" , '),
        "#;Answer;Question\n1;007;Bond’s number?\n2;3/4;In a café, three quarters?\n3;;\n",
        xlsx(
            ["Quiz"],
            [],
            [None, "Question", "Answer"],
            *([None, q.text, q.answer] for q in EXPECTED),
        ),
    ],
    ids=lambda saved: None if isinstance(saved, str) else "bytes",
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    assert questions(saved) == EXPECTED


@pytest.mark.parametrize(
    ("header", "row", "kind", "answer"),
    [
        ("", "How many?,1000", "text", "1000"),
        ("kind", 'What price?,"$48,250",number', "number", "48250"),
        ("kind", "What price?,-£3.50,number", "number", "-3.50"),
        ("kind", "How many?,2.5 million,number", "number", "2500000"),
        ("kind", "How many?,forty-two,number", "number", "42"),
        ("kind", "What share?,71%,number", "number", "71"),
        ("kind", "How many miles?,1 200 miles,number", "number", "1200"),
        ("theme", 'What price?,"$48,250",Qualifying', "number", "48250"),
        ("theme", "How many?,12,qualifiers", "number", "12"),
        ("theme", "Who took pole?,Senna,Qualifying", "text", "Senna"),
        ("theme,kind", "How many?,12,Qualifying,text", "text", "12"),
        ("kind", 'How many?,"48,250",Qualifier', "number", "48250"),
        ("kind", 'How cold?,"−3,5",number', "number", "-3.5"),
        ("", "Owls fly.,TRUE", "true_false", "True"),
        ("", "Which song did Spandau Ballet release in 1983?,True", "text", "True"),
        ("type", "Owls swim.,f,True/False", "true_false", "False"),
        ("options", "Which?,oboe,Flute | Oboe", "choice", "Oboe"),
        ("options", "Which?,B,Flute; Oboe", "choice", "Oboe"),
        ("A,B,C", "Which?,2,Flute,Oboe,", "choice", "Oboe"),
        ("Option 1,Option 2", "Which?,12,2,12", "choice", "12"),
        ("Wrong answer 1,Wrong answer 2", "Which?,Oboe,Flute,Horn", "choice", "Oboe"),
        ("Clue 1,Clue 2", "Name it.,Oboe,Reeds,Tunes the band", "clues", "Oboe"),
        ("", "plan?t,planet", "word", "E"),
        ("", "Pie?,r", "text", "r"),
    ],
)
def test_the_kind_and_the_answer(header, row, kind, answer):
    [question] = questions(f"question,answer,{header}\n{row}")
    assert (question.kind, question.answer) == (kind, answer)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Why?,,,", "answer is missing"),
        (",Because,,", "question is missing"),
        ("Why?,Because,essay,", '"kind" cannot be "essay"'),
        ("How far?,12 miles,number,", 'not "12 miles"'),
        ("When?,44 BC,number,", 'not "44 BC"'),
        ("How many million?,8 million,number,", 'not "8 million"'),
        ("How many?,10-12,number,", 'not "10-12"'),
        ("Which?,Horn,,Flute|Oboe", "not one of the options"),
        ("Which?,2,,1|3|5", "not one of the options"),
        ("Which?,Oboe,,Oboe|Oboe", "twice"),
        ("Which?,Oboe,choice,", "at least two options"),
        ("Which?,Oboe,text,Oboe|Horn", "cannot have those options"),
        ("Name it.,Oboe,clues,", "at least two clues"),
        ("Owls fly.,Maybe,true_false,", "True or False"),
        ("PLANET,E,word,", "PLAN?T"),
        (f"Why?,{'long ' * 50},,", "longer than 200"),
        ('"Why?,Because,,', "never closed"),
        ("Who won?,William,,,Harold", "more cells"),
        pytest.param('"' * 100_001, "longer than 100,000", id="a huge line"),
        ("Caf\ufffd?,Yes,,", "garbled"),
    ],
)
def test_a_bad_row_is_named_and_spoils_no_other(row, cause):
    sheet = f'Title\nquestion,answer,kind,options\nOne?,1,,\n{row}\n"Two, too?",2,,\n'
    [(number, wording)] = faults(sheet).items()
    assert number == 4
    assert cause in wording
    assert [question.answer for _, question in read(sheet).questions] == ["1", "2"]


def test_quotation_marks_typed_by_hand_stay():
    [question] = questions('question,answer\n"Help!" is by whom?,"Lennon, mostly"')
    assert (question.text, question.answer) == ('"Help!" is by whom?', "Lennon, mostly")


def test_a_qualifier_from_a_land_of_decimal_commas_is_not_guessed_at():
    assert "thousands or decimals" in faults("question;answer;kind\nHow far?;1,609;number")[2]


@pytest.mark.parametrize(
    ("value", "pattern", "displayed"),
    [
        (1969, "General", "1969"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (0.75, "# ?/?", "3/4"),
        (1.5, "# ??/??", "1 1/2"),
        (0.5, "0%", "50%"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (48250, "#,##0", "48,250"),
        (5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$5.00"),
        (-5, "0.0\\ [$€-407]", "-5.0 €"),
    ],
)
def test_a_workbooks_number_is_given_as_displayed(value, pattern, displayed):
    [question] = questions(xlsx(["question", "answer"], ["What?", value], answer_format=pattern))
    assert question.answer == displayed


@pytest.mark.parametrize(
    ("value", "pattern", "cause"),
    [
        (datetime.fromisoformat("2020-03-04"), "d-mmm", "cell B2 into a date"),
        (3141592653589793238, "General", "cell B2 into the number"),
        (1000, "0.00E+00", "cell B2 into the number"),
        ("#DIV/0!", "General", "cell B2 shows the error"),
    ],
)
def test_a_cell_that_the_spreadsheet_changed_is_reported(value, pattern, cause):
    assert cause in faults(xlsx(["question", "answer"], ["What?", value], answer_format=pattern))[2]


def test_every_sheet_is_read_and_what_is_passed_over_is_named():
    book = Workbook()
    book.create_sheet("Notes").append(["Remember the milk"])
    second = book.create_sheet("Round 2")
    second.append(["Question", "Answer", "Asked on"])
    second.append(["Two?", 2, datetime.fromisoformat("2020-03-04")])
    reading = read(xlsx(["question", "answer"], ["One?", 1], book=book))
    assert [(at.sheet, q.answer) for at, q in reading.questions] == [
        ("Sheet", "1"),
        ("Round 2", "2"),
    ]
    assert [n["names"] for n in reading.notes if "names" in n] == [["Asked on"], ["Notes"]]


def test_kahoots_sheet_names_the_answer_by_its_column():
    answers = [f"Answer {n} - max 75 characters" for n in range(1, 5)]
    right = "Correct answer(s) - choose at least one"
    sheet = xlsx(
        [None, "A title"],
        [None, "Question - max 120 characters", *answers, "Time limit (sec) – 5, 10", right],
        [1, "Two and two?", 3, 4, 1, 2, 20, 2],
        [2, "Which flies?", "Cod", None, "Owl", None, 20, "3"],
        [3, "Owls swim.", True, False, None, None, 20, 2],
        [4, "Which are birds?", "Owl", "Wren", "Cod", None, 20, "1,2"],
        [5, "Which is a fish?", "Owl", "Cod", None, None, 20, 4],
        [6, None, None, None, None, None, 20, None],
    )
    assert [question for _, question in read(sheet).questions] == [
        Question("choice", "Two and two?", "4", ("3", "4", "1", "2")),
        Question("choice", "Which flies?", "Owl", ("Cod", "Owl")),
        Question("true_false", "Owls swim.", "False", ("True", "False")),
    ]
    found = faults(sheet)
    assert list(found) == [6, 7]
    assert "several correct" in found[6]


def test_numbered_columns_count_by_their_numbers_not_their_places():
    [question] = questions("Correct answer(s),Answer 2,Answer 1,Question\n1,Cod,Owl,Which flies?")
    assert (question.answer, question.options) == ("Owl", ("Owl", "Cod"))


def response(items, encode=escape):
    results = [
        {"type": encode("multiple" if len(decoys) > 1 else "boolean"), "category": encode("Q & A")}
        | {"question": encode(text), "correct_answer": encode(answer)}
        | {"incorrect_answers": list(map(encode, decoys))}
        for text, answer, *decoys in items
    ]
    return json.dumps({"response_code": 0, "results": results})


@pytest.mark.parametrize(
    "encode",
    [escape, quote_plus, lambda s: quote(s, safe=""), lambda s: b64encode(s.encode()).decode()],
)
def test_open_trivia_db_in_each_encoding(encode):
    items = [("What's π + 1 < ?", "C++", "100%", "a|b", "007"), ("Owls fly.", "True", "False")]
    choice, statement = questions(response(items, encode))
    assert (choice.text, choice.answer, choice.theme) == ("What's π + 1 < ?", "C++", "Q & A")
    assert sorted(choice.options) == ["007", "100%", "C++", "a|b"]
    assert statement == Question(
        "true_false", "Owls fly.", "True", ("True", "False"), theme="Q & A", credit=CREDIT
    )


def test_the_right_option_moves_about_but_not_between_imports():
    saved = response([(f"Question {n}?", "right", "a", "b", "c") for n in range(200)])
    letters = Counter(question.letter for question in questions(saved))
    assert all(30 < letters[letter] < 70 for letter in "ABCD")
    assert questions(saved) == questions(saved)


def test_responses_may_be_strung_together():
    first, second = (response([(f"Number {n}?", "a", "b", "c")]) for n in (1, 2))
    limited = '{"response_code": 5, "results": []}'
    assert len(questions(f"{first}{limited}\n{second}")) == 2
    assert questions(f"[{first},{second}]") == questions(first + second)


def test_open_trivia_qa():
    saved = (
        "\n#Q Listen.\n\nA bird hoots: which?\n^ Owl\nA Wren\nB Owl\n\n"
        "#Q Owls swim.\n^ False\nA False\nB True\n\n"
        "#Q Which is a fish?\n^ B\nA Owl\nB Cod\n\n"
        "#Q Unanswered?\nA Yes\nB No\n"
    )
    assert [question for _, question in read(saved, "wild-life").questions] == [
        Question(
            "choice", "Listen. A bird hoots: which?", "Owl", ("Wren", "Owl"), theme="Wild Life"
        ),
        Question("true_false", "Owls swim.", "False", ("True", "False"), theme="Wild Life"),
    ]
    assert list(faults(saved)) == [14, 19]
    assert "question is missing" in faults(saved.replace("#Q Listen", "Q Listen"))[5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no questions"),
        (b"question,answer\n", "no questions"),
        (b"Capital of Peru?,Lima\n", "no header"),
        (b"question,answer,Answer\n", "mean the same"),
        (b'{"results": [\n{"question": ', "broken at line 2"),
        (b'// saved today\n{"response_code": 0}', "broken at line 1"),
        (b'{"name": "a package"}', "not Open Trivia DB's"),
        (b'{"results":' + b"[" * 100_000, "not Open Trivia DB's"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither a workbook nor text"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (zipped({"content.xml": ""}), "Save it as .xlsx"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (xlsx(["question", "answer"])[:-50], "damaged"),
        (b"\n" * 2_000_001 + b"x", "2,000,000 rows"),
        (bytes(LARGEST_FILE + 1), "25 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refused(content)


def test_a_workbook_is_refused_for_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(workbook, "LARGEST_UNPACKED", 1000)
    with pytest.raises(BadFile, match="unpacked_too_large"):
        read(zipped({"xl/sharedStrings.xml": bytes(1001)}))


AIKEN = """Pub quiz

1. Which planet has
the Great Red Spot?
A. Mars
B. Jupiter
ANSWER: B
Explanation: a storm.
A. A. Milne wrote of which bear?
a) Pooh
b) Baloo

Answer: a

Which letter is second?
A) B
B) A
ANSWER: A

Unanswered?
A. Yes
B. No
Owls fly.
A. True
B. False
ANSWER: A

Skips a letter?
A. Yes
C. No
ANSWER: C
"""


def test_aiken():
    assert [question for _, question in read(AIKEN).questions] == [
        Question("choice", "Which planet has the Great Red Spot?", "Jupiter", ("Mars", "Jupiter")),
        Question("choice", "A. A. Milne wrote of which bear?", "Pooh", ("Pooh", "Baloo")),
        Question("choice", "Which letter is second?", "B", ("B", "A")),
        Question("true_false", "Owls fly.", "True", ("True", "False")),
    ]
    found = faults(AIKEN)
    assert list(found) == [1, 20, 28]
    assert "answer is missing" in found[20]
