"""Makes files of questions, and reads them as an import would."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from bot.commands.host.imports import refusal
from bot.questions.importing.formats import read_questions
from bot.render.voice import Voice
from bot.sheets.faults import BadFile


def read(content, name="bank"):
    return read_questions(name, content.encode() if isinstance(content, str) else content)


def questions(content, name="bank"):
    reading = read(content, name)
    assert not reading.bad
    return [question for _, question in reading.questions]


def pairs(content):
    return [(question.text, question.answer) for question in questions(content)]


def answers(content):
    return [question.answer for question in questions(content)]


def faults(content):
    """Each one's place and wording."""
    return {at.number: str(Voice()["bank_fault"](fault)) for at, fault in read(content).bad}


def refused(content):
    with pytest.raises(BadFile) as raised:
        read(content)
    return Voice().event(refusal("bank", raised.value))


def xlsx(*rows, answer_format=None, book=None):
    book = book or Workbook()
    for row in rows:
        book.active.append(row)
    if answer_format:
        book.active["B2"].number_format = answer_format
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(members):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()
