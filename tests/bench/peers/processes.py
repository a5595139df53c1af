"""A contender's processes: started, frozen, weighed and stopped together."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.support.paths import ROOT

PATIENCE = 300  # seconds


class Spoiled(Exception):
    """The run's figures would mean nothing."""


class Processes:
    """A command and its children. They have a session of their own, out of Ctrl-C's reach."""

    def __init__(self, command, log):
        self.log = log
        with log.open("w") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            self.leader = subprocess.Popen(
                list(map(str, command)), cwd=ROOT, start_new_session=True, **streams
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.thaw()
        self.leader.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.leader.wait(15)
        self._signal(signal.SIGKILL)
        self.leader.wait()

    def freeze(self):
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def wait_until(self, done, what, every=0.05):
        give_up = time.monotonic() + PATIENCE
        while not done():
            if self.leader.poll() is not None or time.monotonic() > give_up:
                said = self.log.read_text()[-3000:]
                raise Spoiled(f"Gave up waiting for {what}. {self.log.stem} said:\n{said}")
            time.sleep(every)

    def pids(self):
        return list(self._stats())

    def megabytes(self):
        """PSS, in which a page that processes share is divided among them."""
        rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in self.pids())
        return sum(int(rollup.partition("\nPss:")[2].split()[0]) for rollup in rollups) / 1024

    def processor_seconds(self):
        ticks = sum(int(stat[11]) + int(stat[12]) for stat in self._stats().values())
        return ticks / os.sysconf("SC_CLK_TCK")

    def _stats(self):
        """By pid, the fields of proc_pid_stat(5) from the state on."""
        stats = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                stats[int(process.name)] = (process / "stat").read_text().rpartition(")")[2].split()
        return {pid: stat for pid, stat in stats.items() if int(stat[2]) == self.leader.pid}

    def _signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.leader.pid, number)
