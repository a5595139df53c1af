"""Times importing banks of several sizes: python tests/bench/importing.py [SIZE ...]

Times are processor seconds. "Locked" is the part spent in the database's transaction.
"""

import asyncio
import json
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from zipfile import ZIP_DEFLATED, ZipFile

from bot.config import Config
from bot.questions.adding import add_questions
from bot.questions.export import as_csv, as_xlsx
from bot.questions.importing.formats import read_questions
from bot.sheets.faults import LARGEST_FILE, LARGEST_UNPACKED, BadFile
from bot.store.work import Store
from rules.engine.questions import Question


def made_up(count):
    for n in range(count):
        options = tuple(f"Item {n + more}" for more in range(4))
        text = f"Which item stands on shelf {n} of the warehouse?"
        yield Question("choice", text, options[n % 4], options, theme=f"Aisle {n % 50}")


def as_open_trivia_db(questions):
    results = [
        {"category": q.theme, "question": q.text, "correct_answer": q.answer}
        | {"incorrect_answers": [option for option in q.options if option != q.answer]}
        for q in questions
    ]
    return json.dumps({"response_code": 0, "results": results}).encode()


def as_open_trivia_qa(questions):
    layout = "#Q {}\n^ {}\nA {}\nB {}\nC {}\nD {}\n"
    return "\n".join(layout.format(q.text, q.answer, *q.options) for q in questions).encode()


def config_in(folder):
    server = {"host": "127.0.0.1", "security": "none", "user": "bot", "password_env": "UNUSED"}
    bot = {
        "address": "bot@example.org",
        "hosts": ["host@example.org"],
        "list": "list@example.org",
        "database": f"sqlite:///{Path(folder) / 'bench.db'}",
    }
    return Config.model_validate({"bot": bot, "imap": server, "smtp": server})


async def time_import(write, count):
    content = write(made_up(count))
    with TemporaryDirectory() as folder, Store.open(config_in(folder)) as store:
        start = process_time()
        reading = read_questions("bench", content)
        read = process_time()
        assert (await store.run(add_questions, reading.questions)).added == count
        end = process_time()
    print(
        f"{write.__name__[3:]:15} {count:7,} questions {end - start:6.1f} s,"
        f" locked {end - read:4.1f} s, {(end - start) / count * 1e6:4.0f} µs each"
    )


def time_refusals():
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(LARGEST_UNPACKED + 1))
    for content in (bytes(LARGEST_FILE + 1), packed.getvalue()):
        start = process_time()
        try:
            read_questions("bench", content)
        except BadFile as fault:
            print(f"{fault.reason}: refused in {process_time() - start:.3f} s")


if __name__ == "__main__":
    for write in (as_csv, as_xlsx, as_open_trivia_db, as_open_trivia_qa):
        for count in map(int, sys.argv[1:] or (5_000, 50_000)):
            asyncio.run(time_import(write, count))
    time_refusals()
