"""Times each shell command as a process of its own, start-up included."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from tests.bench.peers.processes import Spoiled
from tests.bench.report import Timed
from tests.support.command import BUZZPOST


@dataclass(frozen=True)
class Shell:
    words: str
    typed: object = ""
    """Its input, or a function of the running process that gives it."""
    files: dict = field(default_factory=dict)
    """By name, the bytes of those that it reads."""
    writes: str | None = None
    """The file or folder that is its output."""
    keeps: str | None = None
    """A file for what it prints."""
    given: int = 0
    """How much it is given or asked to do, if that is what grows."""
    env: dict = field(default_factory=dict)
    says: str = ""
    """What it must print, where its exit code is not proof enough."""
    adds: dict = field(default_factory=dict)
    """By table, how many rows it must add."""


def run(shell, folder, program=BUZZPOST):
    for name, content in shell.files.items():
        (folder / name).write_bytes(content)
    wanted = {table: _rows(folder, table) + more for table, more in shell.adds.items()}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env, began = os.environ | shell.env, _childrens_seconds()
    command = [program, *shell.words.split()]
    with subprocess.Popen(command, cwd=folder, env=env, text=True, **pipes) as process:
        out, err = process.communicate(
            shell.typed(process) if callable(shell.typed) else shell.typed
        )
    seconds = _childrens_seconds() - began
    has_added = all(_rows(folder, table) == rows for table, rows in wanted.items())
    has_written = not shell.writes or _size(folder, shell.writes)
    if process.returncode or not (has_added and has_written and shell.says in out):
        said = (out + err)[-2000:]
        raise Spoiled(f"`{shell.words}` failed, with the exit code {process.returncode}:\n{said}")
    if shell.keeps:
        (folder / shell.keeps).write_text(out)
    return Timed(seconds, size=shell.given or _size(folder, shell.writes) or len(out))


def jsonl(case, count):
    return f"{json.dumps(case)}\n" * count


def _rows(folder, table):
    with closing(sqlite3.connect(folder / "buzzpost.db")) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def _size(folder, name):
    path = Path(folder, name or "no file")
    return sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())


def _childrens_seconds():
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
