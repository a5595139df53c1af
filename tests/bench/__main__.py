"""The benchmark: Buzzpost beside its goals, and every command on a small and a large input."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import UserError
from tests.bench.commands.measures import Measures
from tests.bench.commands.shell_cases import servers
from tests.bench.options import WITH_PEERS, parse_options
from tests.bench.peers.processes import Spoiled
from tests.bench.peers.run import run
from tests.bench.report import as_json, as_tables, say
from tests.support.mailstack import MailStackError

STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


def stop(*_):
    for number in STOPS:
        signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning up short
    sys.exit("Stopped.")


def measure(options):
    if with_peers := [name for name in options.measures if name in WITH_PEERS]:
        yield from run(options, with_peers)
    with TemporaryDirectory() as folder, servers() as running:
        measures = Measures(Path(folder), running, options)
        for name in (name for name in options.measures if name not in WITH_PEERS):
            say(f"{time.strftime('%X')}: measuring {name}")
            yield from getattr(measures, name.replace("-", "_"))()


def main():
    options = parse_options()
    for number in STOPS:
        signal.signal(number, stop)
    if options.profile:
        options.profile.mkdir(parents=True, exist_ok=True)
    began, load_before = time.monotonic(), os.getloadavg()[0]
    rows = []
    try:
        for row in measure(options):
            say("\n".join(f"  {' | '.join(cells)}" for cells in row.lines()))
            rows.append(row)
    except (Spoiled, MailStackError, UserError) as error:
        sys.exit(str(error))
    finally:
        print(as_tables(rows), end="\n\n")
    machine = {
        "cores": len(os.sched_getaffinity(0)),
        "load before": round(load_before, 2),
        "load after": round(os.getloadavg()[0], 2),
        "seconds": round(time.monotonic() - began),
    }
    print(", ".join(f"{name}: {figure}" for name, figure in machine.items()))
    if options.profile:
        print(f"Profiling slowed Buzzpost. The profiles are in {options.profile}.")
    if options.json:
        options.json.write_text(json.dumps(machine | {"rows": as_json(rows)}, indent=2))


main()
