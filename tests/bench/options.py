"""The command line."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError
from pathlib import Path

WITH_PEERS = ["latency", "backlog", "growth", "full-database"]
"""These need root, for Dovecot and Postfix."""
MEASURES = [*WITH_PEERS, "release", "site", "largest-mail", "quiz"]
MEASURES += ["shell", "imports", "mail", "quiz-mail", "reading"]
PEERS = ["floor", "mailman"]
COUNTS = {
    "--samples": (15, "replies timed for latency"),
    "--moves": (20, "timed for full-database"),
    "--backlog": (1_000, "replies in the backlog"),
    "--repeats": (3, "of the backlog"),
    "--growth-repeats": (1, "of each backlog in growth"),
    "--episodes": (1_000, "open in the full database"),
    "--mails": (100_000, "stored in the full database"),
    "--runs": (3, "of each mail command, and of each command beside the release"),
}


def positive(text):
    if int(text) < 1:
        raise ArgumentTypeError("it must be at least 1")
    return int(text)


def parse_options(arguments=None):
    parser = ArgumentParser(
        prog="python -m tests.bench",
        description="Times Buzzpost beside an echo bot and Mailman 3, and times every command.",
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--measures", nargs="+", choices=MEASURES, default=MEASURES, help="backlog gives memory")
    add("--against", nargs="*", choices=PEERS, default=PEERS, help="with none, Buzzpost alone")
    for flag, (default, meaning) in COUNTS.items():
        add(flag, type=positive, default=default, metavar="N", help=meaning)
    add("--growth", type=positive, nargs=2, default=[300, 3_000], metavar="N", help="backlogs")
    add("--quiz", type=positive, nargs=2, default=[200, 2_000], metavar="N", help="players")
    large = {"default": [200, 2_000, 50_000], "metavar": ("EPISODES", "MEMBERS", "QUESTIONS")}
    add("--large", type=positive, nargs=3, help="the large database", **large)
    add("--only", nargs="+", default=[""], metavar="WORDS", help="commands with these in the title")
    add("--keep", type=Path, metavar="DIR", help="reuse the two databases here, within a day")
    add("--release", type=Path, default=".venv/release/bin/buzzpost", help="0.1.0's command")
    add("--profile", type=Path, metavar="DIR", help="leave a cProfile of each daemon timed here")
    add("--json", type=Path, metavar="FILE", help="write every sample here")
    options = parser.parse_args(arguments)
    options.measures = [name for name in MEASURES if name in options.measures]
    return options
