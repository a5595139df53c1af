"""Plays every show at once on Dovecot and Postfix, while the daemon is killed again and again."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from rules.shows import SHOWS
from tests.soak.run import soak
from tests.support.mailstack import MailStackError

FAULTS_SHOWN = 5


def worded(figure):
    if isinstance(figure, dict):
        parts = ", ".join(f"{name} {count}" for name, count in sorted(figure.items()))
        return f"{sum(figure.values())} ({parts})"
    return figure


def main():
    parser = ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shows", nargs="+", choices=list(SHOWS), default=list(SHOWS))
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="soak-"))
    try:
        result = soak(folder, options.shows, options.kills, options.seed, options.postgres)
    except MailStackError as error:
        shutil.rmtree(folder)
        sys.exit(str(error))
    for name, figure in result.figures.items():
        print(f"{name}: {worded(figure)}")
    for check, faults in result.faults.items():
        print(f"{f'FAILED ({len(faults)})' if faults else 'ok'}: {check.replace('_', ' ')}")
        for fault in faults[:FAULTS_SHOWN]:
            print(f"    {fault}")
    if any(result.faults.values()):
        sys.exit(f"The soak failed. Its log, and any SQLite database, are in {folder}.")
    shutil.rmtree(folder)


main()
