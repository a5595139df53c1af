"""Times Buzzpost beside an echo bot and Mailman 3, on one Dovecot and Postfix."""

import json
import os
import signal
import sys
import time

from bot.errors import UserError
from tests.bench.peers.measures import say
from tests.bench.peers.options import parse_options
from tests.bench.peers.processes import Spoiled
from tests.bench.peers.report import as_json, as_table
from tests.bench.peers.run import run
from tests.support.mailstack import MailStackError

STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


def stop(*_):
    for number in STOPS:
        signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning up short
    sys.exit("Stopped.")


def main():
    options = parse_options()
    for number in STOPS:
        signal.signal(number, stop)
    if options.profile:
        options.profile.mkdir(parents=True, exist_ok=True)
    began, load_before = time.monotonic(), os.getloadavg()[0]
    rows = []
    try:
        for row in run(options):
            say("\n".join(f"  {' | '.join(cells)}" for cells in row.lines()))
            rows.append(row)
    except (Spoiled, MailStackError, UserError) as error:
        sys.exit(str(error))
    machine = {
        "cores": len(os.sched_getaffinity(0)),
        "load before": round(load_before, 2),
        "load after": round(os.getloadavg()[0], 2),
        "seconds": round(time.monotonic() - began),
    }
    print(as_table(rows), end="\n\n")
    print(", ".join(f"{name}: {figure}" for name, figure in machine.items()))
    if options.profile:
        print(f"Profiling slowed Buzzpost. The profiles are in {options.profile}.")
    if options.json:
        options.json.write_text(json.dumps(machine | {"rows": as_json(rows)}, indent=2))


main()
