"""`profiled.py FILE SCRIPT ARGS...` runs a script, and profiles its transactions from SIGUSR1."""

import cProfile
import runpy
import signal
import sys

from bot.store.work import Store


def profile_transactions(*_):
    """cProfile sees one thread, and nearly all the work is in the store's."""
    transact = Store.transact
    Store.transact = lambda *args: profile.runcall(transact, *args)


if __name__ == "__main__":
    _, file, *sys.argv = sys.argv
    profile = cProfile.Profile()
    signal.signal(signal.SIGUSR1, profile_transactions)
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    finally:
        profile.dump_stats(file)
