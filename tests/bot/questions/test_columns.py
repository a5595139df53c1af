"""What a sheet's column means is decided from the whole column, or the host is asked."""

import pytest

from bot.questions.export import as_csv
from rules.engine.questions import Question
from tests.support.question_files import answers, faults, pairs, questions, read, refused, xlsx

LETTERED = "question,a,b,c,correct"
NUMBERED = "question,Option 1,Option 2,Option 3,Correct Answer"
METALS = "Tin,Lead,Zinc"


def sheet(header, *rows):
    return "\n".join([header, *(f"Question {n}?,{row}" for n, row in enumerate(rows))])


def metals(header, marks):
    return sheet(header, *(f"{METALS},{mark}" for mark in marks.split()))


@pytest.mark.parametrize(
    ("header", "marks", "expected"),
    [
        (LETTERED, "1 0 2", "Lead Tin Zinc"),
        (NUMBERED, "1 0 2", "Lead Tin Zinc"),
        (LETTERED, "1.0 3.0", "Tin Zinc"),
        (NUMBERED, "1 2", "Tin Lead"),
        ("question,option0,option1,option2,answerIndex", "1 2", "Lead Zinc"),
        ("question,a,b,c,answer from 0", "1 2", "Lead Zinc"),
        ("question,a,b,c,Answer (from 1)", "1 2", "Tin Lead"),
        ("question,optionA,optionB,optionC,correctAnswer", "b Zinc (A)", "Lead Zinc Tin"),
        ("question,1,2,3,Answer #", "option2 1", "Lead Tin"),
    ],
)
def test_answers_count_as_the_column_shows(header, marks, expected):
    assert answers(metals(header, marks)) == expected.split()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([f"{METALS},2", "2,1,3,1", "1,3,8,2"], ["Lead", "2", "3"]),
        ([f"{METALS},Lead", "2,1,3,1", "1,3,8,3"], None),
        (["2,1,3,1", "10,12,14,12"], ["1", "12"]),
        (["2,1,3,1", "10,12,14,2", "5,6,7,3"], ["2", "12", "7"]),
        ([f"{METALS},B", "C,A,B,A"], ["Lead", "C"]),
        ([f"{METALS},3", ",Tin,Lead,2", "True,False,,2"], ["Zinc", "Tin", "False"]),
    ],
)
def test_place_or_value_is_told_from_the_other_rows(rows, expected):
    assert answers(sheet(NUMBERED, *rows)) == (expected or ["Lead", "1", "3"])


@pytest.mark.parametrize(
    ("saved", "old", "new", "expected"),
    [
        (metals(LETTERED, "1 2"), "correct", "answer from 0", ["Lead", "Zinc"]),
        (
            metals(NUMBERED + " index", "1 2"),
            "Correct Answer index",
            "answer from 1",
            ["Tin", "Lead"],
        ),
        (sheet(NUMBERED, "2,1,3,1", "3,1,2,2"), "Correct Answer", "answer text", ["1", "2"]),
        (sheet(NUMBERED, "2,1,3,1", "3,1,2,2"), "Correct Answer", "answer from 1", ["2", "1"]),
        (sheet(LETTERED, "B,A,C,A", "C,A,B,B"), "correct", "answer letter", ["B", "A"]),
        (
            "question,answer\nDNA,The molecule that carries genes",
            "question",
            "prompt",
            ["The molecule that carries genes"],
        ),
    ],
)
def test_what_cannot_be_told_is_refused_and_a_new_heading_settles_it(saved, old, new, expected):
    assert f'"{new}"' in refused(saved)
    assert answers(saved.replace(old, new)) == expected


def test_one_slip_does_not_turn_a_column_but_two_ways_of_counting_are_refused():
    slipped = metals(NUMBERED, "1 2 3 " * 10 + "0")
    assert [q.answer for _, q in read(slipped).questions] == METALS.split(",") * 10
    assert list(faults(slipped)) == [32]
    assert "some from 1" in refused(metals(NUMBERED, "0 1 2 3"))


def test_options_that_leave_out_the_answer_are_not_counted_through():
    assert not read(sheet(NUMBERED, f"{METALS},Iron", f"{METALS},Gold", "1,3,5,2")).questions


def test_a_letter_without_its_options_is_no_answer():
    assert "Option A" in refused(metals("question,first,second,third,answer", "B C"))
    assert "no options" in faults(sheet(NUMBERED, f"{METALS},3", ",,,1"))[3]
    assert "a row for each" in refused("question,answer,correct\nWhich?,Tin,0\nWhich?,Lead,1")


@pytest.mark.parametrize(
    "header",
    [
        "Question #,Question Text",
        "Question,Question Text",
        "Q,Question",
        "Question,Clue",
        "Q No.,Text",
    ],
)
def test_a_column_of_numbers_is_not_the_question(header):
    assert pairs(f"{header},Answer\n1,Capital of Peru?,Lima\n2,Of Chad?,N'Djamena")[0] == (
        "Capital of Peru?",
        "Lima",
    )


def test_a_sheet_pasted_below_another_keeps_its_own_header():
    saved = "question,answer\nOf Peru?,Lima\nAnswer,Question\nQuito,Of Ecuador?"
    assert pairs(saved) == [("Of Peru?", "Lima"), ("Of Ecuador?", "Quito")]


@pytest.mark.parametrize("cell", ["Tin, Lead, Zinc", "['Tin', 'Lead', 'Zinc']"])
def test_a_list_may_be_written_with_commas(cell):
    [question] = questions(f'question,answer,decoys\nWhich?,Iron,"{cell}"')
    assert sorted(question.options) == ["Iron", "Lead", "Tin", "Zinc"]
    assert "which commas" in faults('question,answer,decoys\nWhich?,Rome,"Paris, Texas"')[2]


CLUE = "This metal has the symbol Sn"


@pytest.mark.parametrize(
    "saved",
    [
        f"answer,question\n{CLUE},tin",
        f"answer,question\n{CLUE},What is tin?",
        f"question,answer\n{CLUE},What is tin?",
        f"Clue,Correct Response\n{CLUE},what is tin",
    ],
)
def test_jeopardy_either_way_round(saved):
    assert pairs(saved) == [(CLUE, "tin")]


def test_a_whole_column_turns_and_titles_stay_whole():
    rows = [
        (CLUE, "tin"),
        ("Albee set it on a campus", "Who's Afraid of Virginia Woolf?"),
        ("Sb", "antimony"),
        ("These birds hoot at night", "owls"),
        ("This river runs through Vienna", "the Danube"),
    ]
    assert pairs(xlsx(["answer", "question"], *rows)) == rows


@pytest.mark.parametrize(
    "row",
    [
        ("Which song was a hit for Haddaway?", "What Is Love?"),
        ("Name the 1988 film.", "Who Framed Roger Rabbit?"),
        ("What does NASA stand for?", "National Aeronautics and Space Administration"),
        ("What is the capital of Peru?", "Lima"),
        ("If x < y & y > z, is a<b or c>d?", "AT&T; R&D"),
        ("Which HTML tag makes bold?", "<b>"),
        ("What does &amp; stand for in HTML?", "&"),
        ("What is List<T> in this&nothing?", "a <generic> type"),
    ],
)
def test_honest_text_stays(row):
    assert pairs(xlsx(["question", "answer"], row)) == [row]


def test_one_row_the_wrong_way_round_is_reported():
    saved = "question,answer\nOf Peru?,Lima\nQuito,What is the capital of Ecuador?\nOf Cuba?,Havana"
    assert "wrong way round" in faults(saved)[3]


def test_html_becomes_text():
    saved = xlsx(
        ["question", "answer", "options"],
        ["<p>Who sang &quot;Jolene&quot;?</p>", "Dolly&nbsp;Parton"],
        ["Which duo?", "B", "Hall &amp; Oates | Simon &amp;amp; Garfunkel"],
        ["Is 10<sup>3</sup> < x<br>& y?", '<span style="color: red">H<sub>2</sub>O</span>'],
        ["What does &lt;b&gt; do in HTML?", "&pi;"],
    )
    assert pairs(saved) == [
        ('Who sang "Jolene"?', "Dolly Parton"),
        ("Which duo?", "Simon & Garfunkel"),
        ("Is 10³ < x & y?", "H2O"),
        ("What does <b> do in HTML?", "π"),
    ]
    assert answers("question;answer;theme\nWhich duo?;Hall &amp; Oates") == ["Hall & Oates"]
    assert "picture" in faults("question,answer\nWho is it? <img src=a.png>,Ann")[2]


def test_html_that_may_be_the_subject_is_settled_by_the_heading():
    row = "What does <b>x</b> show in HTML?,Bold"
    assert "(as typed)" in faults(f"question,answer\n{row}")[2]
    assert "<b>x</b>" in pairs(f"question (as typed),answer\n{row}")[0][0]
    assert "does x show" in pairs(f"question (HTML),answer\n{row}")[0][0]


@pytest.mark.parametrize(
    ("row", "text", "answer"),
    [
        ("In myth, who flew too high?,Icarus", "In myth, who flew too high?", "Icarus"),
        ("In myth, who flew too high?, Icarus", "In myth, who flew too high?", "Icarus"),
        ("In 1990, Italy hosted what?,A cup,Sport", "In 1990, Italy hosted what?", "A cup"),
        ("Which has 1,000 canals?,Venice", "Which has 1,000 canals?", "Venice"),
        ("Who sang?,Earth, Wind & Fire,Music", "Who sang?", "Earth, Wind & Fire"),
        ("Of Chile?, Santiago, Places", "Of Chile?", "Santiago"),
        ("Of Chile?,Santiago, Places", "Of Chile?", "Santiago"),
        ("Square of 12,144,Maths", "Square of 12", "144"),
        ('"How many?","48","250 Club"', "How many?", "48"),
    ],
)
def test_a_split_cell_is_joined_where_there_is_no_doubt(row, text, answer):
    assert pairs(f"question,answer,theme\n{row}\nOf Peru?,Lima,Places")[0] == (text, answer)


@pytest.mark.parametrize(
    "row",
    [
        "Where is it?,Paris, Texas",
        "How many?,48,250",
        "How far?,3,5",
        "Opened in 1914, it joins two oceans,the Panama Canal",
        "In the old myth of the maze,who flew?,Icarus",
        "How many?,48,250,Places",
    ],
)
def test_a_row_that_may_be_shifted_is_reported(row):
    assert list(faults(f"question,answer,theme\n{row}\nOf Peru?,Lima,Places")) == [2]


def test_an_export_is_never_second_guessed():
    bank = [
        Question("choice", "Moons of Mars?", "1", ("2", "1", "3")),
        Question("text", "What is tin?", "This metal has the symbol Sn"),
        Question("text", "Who sang <i>it</i>?", "Hall &amp; Oates"),
        Question("text", "1", "12", theme="Qualifying"),
    ]
    added = b"Which?,3,,,Tin | Lead | Zinc\r\n"
    assert questions(as_csv(bank) + added)[:-1] == bank
    assert [questions(as_csv([question]))[0] for question in bank] == bank


def test_a_theme_typed_two_ways_is_one_theme():
    found = questions(sheet("question,answer,theme", "Owl,Birds", "Tit,BIRDS.", "Cod,Fish"))
    assert [question.theme for question in found] == ["Birds", "Birds", "Fish"]


def test_places_are_not_counted_across_a_misspelt_heading():
    assert not read(metals(NUMBERED.replace("Option 2", "Optoin 2"), "1 2")).questions


def test_rival_columns():
    titled = "Question,Question Text,Answer\nPeru,What is Peru's capital?,Lima"
    assert pairs(titled) == [("What is Peru's capital?", "Lima")]
    assert "mean the same" in refused("Question,Answer,Correct Answer\nOf Peru?,Quito,Lima")
