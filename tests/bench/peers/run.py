"""One run: the servers, the seasons, and then each measure in turn."""

import time
from contextlib import ExitStack

from tests.bench.peers.measures import Measures, sizes_needed
from tests.bench.peers.post import Post
from tests.bench.peers.seasons import build_seasons
from tests.bench.report import say
from tests.support.mailman import Mailman
from tests.support.mailstack import MailStack


def run(options, names):
    """Yields the table's rows. All that it writes, but for profiles, is in the servers' folder."""
    with ExitStack() as cleanup:
        stack = MailStack()
        cleanup.callback(stack.remove)
        route = Mailman(stack) if "mailman" in options.against else None
        stack.up()
        post = Post(stack)
        post.make_maildirs()
        began, seasons = time.monotonic(), {}
        sizes = {name: sizes_needed(options)[name] for name in names}
        for size, season in build_seasons(post, set().union(*sizes.values())):
            seasons[size], ready = season, len(season.replies)
            say(f"{time.monotonic() - began:.0f} s: built a season with {ready:,} replies to come")
        measures = Measures(post, route, options)
        for name in sizes:
            say(f"{time.monotonic() - began:.0f} s: measuring {name}")
            measure = getattr(measures, name.replace("-", "_"))
            yield from measure(*(seasons[size] for size in sizes[name]))
