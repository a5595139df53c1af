"""Times the reading of a reply of each shape, at its usual size and at 100 times that."""

from functools import partial
from time import process_time

from tests.bench.report import Pair, Timed
from tests.support import clients
from tests.support.parsing import read_mail
from tests.support.turns import QUESTIONS, QUESTIONS_MAIL, as_sent

MOVE = "1. bark, 7\n2. B, 50\n3. Lima, 99"
CHATTER = "What a week it has been here, with rain on most days. "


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


def reading_pairs(runs):
    for name, make in SHAPES.items():
        mails = make(1), make(100)
        yield Pair(f"Reading a mail: {name}", *([_time(raw) for _ in range(runs)] for raw in mails))


def _time(raw):
    sent, began = as_sent(QUESTIONS_MAIL), process_time()
    read_mail(raw, QUESTIONS, {}, sent)
    return Timed(process_time() - began, size=len(raw))
