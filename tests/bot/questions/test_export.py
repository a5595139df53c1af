import csv
import json
from io import BytesIO, StringIO
from typing import get_args

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot.questions.building import build_question
from bot.questions.export import as_csv, as_xlsx
from bot.questions.faults import BadQuestion
from bot.questions.importing.formats import read_questions
from bot.questions.pack import starter_pack
from rules.engine.questions import Kind, Question
from tests.support.command import buzzpost

FORMULAS = [Question("text", f"{sign}1+1", f"{sign}A1", also=(f"{sign}B1",)) for sign in "=+-@"]
AWKWARD = [
    "=",
    "'",
    '"',
    "|",
    "\\",
    ";",
    ",",
    " ",
    "-",
    "a",
    "0",
    "é",
    "#N/A",
    "_x000D_",
    "question",
]
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join)
CONFIG = """
[bot]
address = "dealer@example.org"
hosts = ["host@example.org"]
list = "games@example.org"
[imap]
host = "127.0.0.1"
user = "dealer"
password_env = "UNUSED"
[smtp]
host = "127.0.0.1"
user = "dealer"
password_env = "UNUSED"
"""


def imported(content):
    return [question for _, question in read_questions("", content).questions]


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_every_kind_and_field_comes_back(write):
    bank = [*starter_pack(), *FORMULAS]
    assert imported(write(bank)) == bank


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(TEXTS, TEXTS, st.lists(TEXTS, max_size=3))
def test_awkward_text_comes_back(write, text, answer, also):
    try:
        question = build_question({"question": text, "answer": answer, "also": also})
    except BadQuestion:
        reject()
    assert imported(write([question])) == [question]


def test_no_cell_can_run_as_a_formula():
    cells = [cell for row in csv.reader(StringIO(as_csv(FORMULAS).decode())) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    page = load_workbook(BytesIO(as_xlsx(FORMULAS))).active
    assert {cell.data_type for row in page for cell in row if cell.value} == {"s"}


@pytest.mark.slow
async def test_the_shell_from_template_to_export(tmp_path):
    async def questions(*args):
        return await buzzpost("questions", *args, cwd=tmp_path)

    assert await questions("template", "mine.xlsx") == (0, "Wrote 11 questions to mine.xlsx.\n")
    (tmp_path / "buzzpost.toml").write_text(CONFIG)
    (tmp_path / "junk.csv").write_text("no header here")
    code, said = await questions("import", "junk.csv", "mine.xlsx")
    assert code == 1
    assert "no header" in said
    assert "added 11 questions" in said
    listed = json.loads((await questions("list", "--json"))[1])
    assert (listed[0]["question"], listed[0]["answer"]) == ("What is the capital of Peru?", "Lima")
    assert "bank_theme" not in listed[0]
    assert listed[1]["comment"] == "It has been Istanbul officially since 1930."
    assert {row["kind"] for row in listed} == set(get_args(Kind))
    assert "--force" in (await questions("export", "mine.xlsx"))[1]
    await questions("export", "out.csv")
    sheets = [(tmp_path / name).read_bytes() for name in ("out.csv", "mine.xlsx")]
    assert imported(sheets[0]) == imported(sheets[1])
