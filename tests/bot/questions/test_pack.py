"""What a machine can check about the starter pack."""

import re
import tomllib
from collections import Counter
from dataclasses import fields
from importlib.resources import files
from itertools import pairwise
from statistics import mean
from string import ascii_uppercase

import pytest

from bot.judge.checks import judge
from bot.questions.pack import starter_pack
from bot.reading import dictionary
from rules.engine.questions import THEMED, TRUE_OR_FALSE, Question
from tests.support.paths import ROOT

PACK = starter_pack()
WORDS = dictionary.PATH.read_text("ascii").split()
STARTER = files("bot.questions") / "starter"
FILES = sorted(path.name for path in STARTER.iterdir() if path.name != "words.txt")


def of_kind(kind):
    return [question for question in PACK if question.kind == kind]


def of_theme(theme):
    questions = [question for question in PACK if question.theme == theme]
    assert questions
    return questions


def words(text):
    return re.findall(r"\w+", text.casefold())


def contains(text, phrase):
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "


def initials(text):
    return [word[0] for word in text.split()]


def categories():
    themes = dict.fromkeys(question.theme for question in of_kind("true_false"))
    return [of_theme(theme) for theme in themes]


def test_what_the_pack_holds():
    assert Counter(question.kind for question in PACK) == {
        "number": 24,
        "text": 116,
        "choice": 184,
        "true_false": 104,
        "clues": 16,
        "word": 600,
    }


def test_only_themed_kinds_have_a_theme():
    for question in PACK:
        assert bool(question.theme) == (question.kind in THEMED), question


def test_the_free_text_themes():
    assert Counter((q.theme, q.judging, q.chained) for q in of_kind("text")) == {
        ("Double Duty", "normal", False): 24,
        ("Word Bridge", "normal", False): 24,
        ("In Other Words", "exact", False): 24,
        ("Initial Impressions", "person", False): 24,
        ("One Letter Away", "exact", True): 20,
    }


def test_the_pack_is_read_once():
    assert starter_pack() is PACK


@pytest.mark.parametrize("name", FILES)
def test_each_file_is_credited_and_loaded_with_no_key_ignored(name):
    source = (STARTER / name).read_text(encoding="utf-8")
    assert source.startswith("# This file is model-written.")
    defaults = tomllib.loads(source)
    texts = {question.text for question in PACK}
    for table in defaults.pop("question"):
        assert set(defaults | table) <= {field.name for field in fields(Question)}
        assert table["text"] in texts


def test_no_question_is_repeated():
    assert len({question.id for question in PACK}) == len(PACK)
    assert len({(question.text, question.clues) for question in PACK}) == len(PACK)


def test_no_theme_repeats_an_answer():
    themed = of_kind("text")
    assert len({(question.theme, question.answer) for question in themed}) == len(themed)


def test_free_text_and_word_questions_have_one_line_of_instructions():
    for question in of_kind("text") + of_kind("word"):
        assert len(question.instructions.splitlines()) == 1, question


def test_no_clue_contains_its_answer():
    for question in PACK:
        answers = [*question.also] if question.kind == "word" else [question.answer, *question.also]
        if question.judging == "person":
            answers.append(question.answer.split()[-1])
        for answer in answers:
            for shown in (question.text, question.instructions, *question.clues):
                assert not contains(shown, answer), question


def test_no_answer_is_a_command_or_one_of_the_examples_in_the_mail():
    reserved = {"help", "status", "pass", "paris", "timbuktu"}
    for question in PACK:
        for answer in (question.answer, *question.also, *question.options):
            assert answer.casefold() not in reserved, question


def test_no_answer_is_both_right_and_wrong():
    for question in PACK:
        right = [words(answer) for answer in (question.answer, *question.also)]
        assert not any(words(answer) in right for answer in question.wrong), question


def test_qualifiers_are_plain_digits():
    for question in of_kind("number"):
        assert re.fullmatch(r"[1-9][0-9]*", question.answer), question


def test_a_choice_has_four_distinct_options_that_hold_the_answer():
    for question in of_kind("choice"):
        assert len(question.options) == 4, question
        assert len({option.casefold() for option in question.options}) == 4, question
        assert question.answer in question.options, question


def test_right_letters_are_even_and_do_not_predict_the_next():
    letters = [question.letter for question in of_kind("choice")]
    assert Counter(letters) == dict.fromkeys("ABCD", len(letters) // 4)
    steps = Counter(pairwise(letters))
    assert len(steps) == 16
    assert max(steps.values()) <= len(letters) // 8


def test_each_chain_clue_names_the_previous_word_and_changes_one_letter():
    chain = of_theme("One Letter Away")
    named = [re.match(r"Change one letter of ([A-Z]+): ", q.text)[1].lower() for q in chain]
    answers = [question.answer for question in chain]
    assert named[1:] == answers[:-1]
    for before, after in zip(named, answers, strict=True):
        assert sum(a != b for a, b in zip(before, after, strict=True)) == 1, after


def test_descriptions_share_the_initials_of_their_person():
    for question in of_theme("Initial Impressions"):
        description, _ = question.text.split(":")
        assert initials(description) == initials(question.answer), question


def test_a_title_clue_says_what_kind_of_work_it_is():
    for question in of_theme("In Other Words"):
        assert re.match(r"(Film|Book|Song|Play): ", question.text), question


def test_a_bridge_is_one_word_between_two():
    for question in of_theme("Word Bridge"):
        assert re.fullmatch(r"[A-Z]+ ___ [A-Z]+", question.text), question
        assert question.answer.isalpha(), question


def test_no_other_word_makes_two_compounds_with_a_bridges_ends():
    known = set(WORDS)
    for question in of_theme("Word Bridge"):
        first, _, last = question.text.lower().split()
        after = {word.removeprefix(first) for word in known if word.startswith(first)} & known
        rivals = {word for word in after if len(word) > 2 and word + last in known}
        assert rivals <= {question.answer, *question.also}, question


@pytest.mark.parametrize(
    "rival",
    """WRIST-guard-DOG EAR-band-LEADER WALL-jack-POT HORSE-boot-LACE TOOTH-pick-STROKE
    HONEY-pot-LIGHT PEANUT-bar-FLY BRAIN-wave-CLOUD GRAPE-farm-YARD PINE-box-CART""".split(),
)
def test_a_bridge_with_a_known_rival_is_gone_or_accepts_it(rival):
    first, word, last = rival.split("-")
    for question in of_theme("Word Bridge"):
        assert question.text != f"{first} ___ {last}" or judge(question, word).right


def test_no_page_or_template_prints_a_question_of_the_pack():
    root = ROOT
    pages = [root / "README.md", STARTER / "../template.csv", *root.glob("docs/**/*.md")]
    pages += root.glob("templates/**/*.j2")
    printed = " ".join(" ".join(page.read_text(encoding="utf-8") for page in pages).split())
    shown = (text for question in PACK for text in question.clues or [question.text])
    assert [text for text in shown if text in printed] == []


def test_a_category_has_a_short_name_of_its_own_and_four_statements():
    names = [category[0].theme for category in categories()]
    assert len({name.casefold() for name in names}) == 26
    assert max(map(len, names)) <= 20
    assert {len(category) for category in categories()} == {4}


def test_a_statement_is_true_or_false():
    for question in of_kind("true_false"):
        assert question.options == TRUE_OR_FALSE, question
        assert question.answer in TRUE_OR_FALSE, question
        assert question.text.rstrip('"').endswith("."), question


def test_about_half_the_statements_are_true_in_no_pattern():
    patterns = [tuple(q.answer == "True" for q in category) for category in categories()]
    assert 0.45 <= mean(map(mean, patterns)) <= 0.55
    for place in zip(*patterns, strict=True):
        assert 0.35 <= mean(place) <= 0.65
    assert {sum(pattern) for pattern in patterns} == {0, 1, 2, 3, 4}
    assert max(Counter(patterns).values()) <= 4


def test_a_clue_puzzle_has_four_clues_and_an_answer_of_its_own():
    puzzles = of_kind("clues")
    for question in puzzles:
        assert re.fullmatch(r"Name the [a-z ]+\.", question.text), question
        assert len(question.clues) == 4, question
    assert len({clue for question in puzzles for clue in question.clues}) == 4 * len(puzzles)
    assert len({question.answer for question in puzzles}) == len(puzzles)


def test_clue_puzzles_are_ruled_as_they_are_written():
    for question in of_kind("clues"):
        for answer in (question.answer, *question.also):
            assert judge(question, answer).right, answer
        for answer in question.wrong:
            assert not judge(question, answer).right, answer


def test_a_word_puzzle_hides_one_letter_of_a_word_of_its_own():
    puzzles = of_kind("word")
    for question in puzzles:
        assert re.fullmatch(r"[A-Z]*\?[A-Z]*", question.text), question
        assert 5 <= len(question.text) <= 10, question
        assert re.fullmatch(r"[A-Z]", question.answer), question
        assert question.also == (question.text.replace("?", question.answer),)
    assert len({question.also for question in puzzles}) == len(puzzles)


def test_exactly_one_word_fits_each_word_puzzle():
    known = {entry.upper() for entry in WORDS}
    for question in of_kind("word"):
        fits = [letter for letter in ascii_uppercase if question.text.replace("?", letter) in known]
        assert fits == [question.answer], question


def test_word_puzzles_are_shuffled_and_no_letter_is_a_good_guess():
    puzzles = of_kind("word")
    assert 0.4 <= mean(a.also < b.also for a, b in pairwise(puzzles)) <= 0.6
    assert max(Counter(question.answer for question in puzzles).values()) <= len(puzzles) // 6
