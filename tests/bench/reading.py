"""Measures read_mail as a mail grows. From the project's root: python -m tests.bench.reading"""

import tracemalloc
from functools import partial
from time import process_time

from tests.support import clients
from tests.support.parsing import read_mail
from tests.support.turns import QUESTIONS, QUESTIONS_MAIL, as_sent

MOVE = "1. bark, 7\n2. B, 50\n3. Lima, 99"
CHATTER = "What a week it has been here, with rain on most days. "
RUNS = 5


def thread(client, times):
    older = f"\n{clients.OUTLOOK_SAYS}\n\n{QUESTIONS_MAIL}"
    return client(MOVE, QUESTIONS_MAIL + older * (times - 1))


def with_photo(times):
    made = clients.message(MOVE)
    made.add_attachment(bytes(250_000 * times), "image", "jpeg", filename="photo.jpg")
    return made.as_bytes()


SHAPES = {
    "plain thread": partial(thread, clients.gmail_plain),
    "HTML thread": partial(thread, clients.outlook_desktop),
    "one long quoted line": lambda times: clients.mail(f"{MOVE}\n> {CHATTER * 150 * times}"),
    "one long typed line": lambda times: clients.mail(f"{MOVE}\n\n{CHATTER * 3 * times}"),
    "numbers": lambda times: clients.mail("12 " * 66 * times),
    "numbers, one a line": lambda times: clients.mail("12\n" * 66 * times),
    "photo": with_photo,
    "HTML nested too deep": lambda times: clients.mail(html="<div>" * 900 * times),
}


def measure(raw):
    """The least processor time of a few runs, the peak of Python's memory, and the outcome."""
    read = partial(read_mail, raw, QUESTIONS, {}, as_sent(QUESTIONS_MAIL))
    times = []
    for _ in range(RUNS):
        start = process_time()
        reading = read()
        times.append(process_time() - start)
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    outcome = reading.problems[0].reason if reading.problems else f"{len(reading.moves)} moves"
    return min(times), peak, outcome


def main():
    print(f"{'mail':22}{'size':>6}{'KB':>10}{'ms':>10}{'peak KB':>10}  outcome")
    for name, make in SHAPES.items():
        for times in (1, 10, 100):
            raw = make(times)
            seconds, peak, outcome = measure(raw)
            figures = f"{len(raw) / 1000:10.1f}{seconds * 1000:10.1f}{peak / 1000:10.0f}"
            print(f"{name:22}{times:5}x{figures}  {outcome}")


if __name__ == "__main__":
    main()
