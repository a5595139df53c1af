"""The command line."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError
from pathlib import Path

MEASURES = ["latency", "backlog", "growth", "full-database"]
PEERS = ["floor", "mailman"]
COUNTS = {
    "--samples": (21, "replies timed for latency"),
    "--moves": (40, "timed for full-database"),
    "--backlog": (2_000, "replies in the backlog"),
    "--repeats": (3, "of the backlog"),
    "--growth-repeats": (2, "of each backlog in growth"),
    "--episodes": (1_000, "open in the full database"),
    "--mails": (100_000, "stored in the full database"),
}


def positive(text):
    if int(text) < 1:
        raise ArgumentTypeError("it must be at least 1")
    return int(text)


def parse_options(arguments=None):
    parser = ArgumentParser(
        prog="python -m tests.bench.peers",
        description="Times Buzzpost beside an echo bot and Mailman 3.",
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--measures", nargs="+", choices=MEASURES, default=MEASURES, help="backlog gives memory")
    add("--against", nargs="*", choices=PEERS, default=PEERS, help="with none, Buzzpost alone")
    for flag, (default, meaning) in COUNTS.items():
        add(flag, type=positive, default=default, metavar="N", help=meaning)
    add("--growth", type=positive, nargs=2, default=[1_000, 10_000], metavar="N", help="backlogs")
    add("--profile", type=Path, metavar="DIR", help="leave a cProfile of each daemon timed here")
    add("--json", type=Path, metavar="FILE", help="write every sample here")
    return parser.parse_args(arguments)
