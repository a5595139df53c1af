"""The benchmark: Buzzpost beside its goals, and every command on a small and a large input."""

import json
import os
import platform
import signal
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.commands.measures import Measures
from tests.bench.commands.shell_cases import servers
from tests.bench.options import WITH_PEERS, parse_options
from tests.bench.peers.run import run
from tests.bench.report import (
    Failed,
    as_json,
    as_tables,
    or_failed,
    run_measure,
    say,
    seconds_spent,
)

STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


def stop(*_):
    for number in STOPS:
        signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning up short
    sys.exit("Stopped.")


def measure(options):
    if with_peers := [name for name in options.measures if name in WITH_PEERS]:
        yield from or_failed(", ".join(with_peers), run(options, with_peers))
    with TemporaryDirectory() as folder, servers() as running:
        measures = Measures(Path(folder), running, options)
        for name in (name for name in options.measures if name not in WITH_PEERS):
            yield from run_measure(options, measures, name)


def main():
    options = parse_options()
    for number in STOPS:
        signal.signal(number, stop)
    if options.profile:
        options.profile.mkdir(parents=True, exist_ok=True)
    load_before, rows = os.getloadavg()[0], []
    try:
        with closing(measure(options)) as measured:
            for row in measured:
                for cells in row.lines():
                    say(f"  {' | '.join(cells)}")
                rows.append(row)
    finally:
        machine = {
            "Python": platform.python_version(),
            "cores": len(os.sched_getaffinity(0)),
            "load before": round(load_before, 2),
            "load after": round(os.getloadavg()[0], 2),
            "seconds": seconds_spent(),
        }
        print(as_tables(rows), end="\n\n")
        print(", ".join(f"{name}: {figure}" for name, figure in machine.items()))
        if options.json:
            samples = machine | {"rows": as_json(rows)}
            options.json.write_text(json.dumps(samples, indent=2, default=vars))
    if options.profile:
        print(f"Profiling slowed Buzzpost. The profiles are in {options.profile}.")
    sys.exit(any(isinstance(row, Failed) for row in rows))


main()
