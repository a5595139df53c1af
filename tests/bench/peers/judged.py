"""`judged.py SCRIPT ARGS...` rules on answers that need the thesaurus, and then runs a script."""

import runpy
import sys
from pathlib import Path

from bot.judge.checks import judge
from rules.engine.questions import Question

CASES = Path(__file__).parents[2] / "bot/judge/meanings.txt"

if __name__ == "__main__":
    for line in CASES.read_text("utf-8").splitlines():
        mark, _, rest = line.partition(" ")
        if mark == "Q":
            question = Question("text", *rest.split(" | ")[:2])
        elif mark in ("+", "-"):
            for given in rest.split(" | "):
                judge(question, given)
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
