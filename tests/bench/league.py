"""Times importing leagues of several sizes: python tests/bench/league.py [SIZE ...]

Times are processor seconds. "Again" imports the same sheet a second time.
"""

import sys
from tempfile import TemporaryDirectory
from time import process_time

from importing import config_in

from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Order
from bot.leagues.reading import read_league
from bot.sheets.writing import csv_of, xlsx_of
from bot.store.work import Store

HEADINGS = ("name", "address", "show", "winnings", "wins", "played", "streak", "waits")


def made_up(count):
    for n in range(count):
        person = (f"Player {n}", f"player{n}@example.org", "Net Poker")
        yield *person, f"${n * 10:,}", 2, 5, int(n == 0), n % 4


def time_import(store, content, count):
    start = process_time()
    sheet = read_league("bench", content)
    assert store.transact(bring_league, Order(), sheet, "")["fields"]["taken"] == count
    return process_time() - start


def main(sizes):
    writers = {
        "CSV": lambda rows: csv_of(HEADINGS, rows),
        "XLSX": lambda rows: xlsx_of("League", HEADINGS, rows, {}),
    }
    print("format  people  first  again")
    for name, write in writers.items():
        for count in sizes:
            content = write(made_up(count))
            with TemporaryDirectory() as folder, Store.open(config_in(folder)) as store:
                first, again = (time_import(store, content, count) for _ in range(2))
            print(f"{name:6} {count:7} {first:6.2f} {again:6.2f}")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [500, 5000])
