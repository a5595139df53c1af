"""One run: the servers, the seasons, and then each measure in turn."""

from contextlib import ExitStack

from tests.bench.peers.measures import Measures, sizes_needed
from tests.bench.peers.post import Post
from tests.bench.peers.seasons import build_seasons
from tests.bench.report import run_measure, say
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
        seasons = {}
        sizes = {name: sizes_needed(options)[name] for name in names}
        for size, season in build_seasons(post, set().union(*sizes.values())):
            seasons[size], ready = season, len(season.replies)
            say(f"Built a season with {ready:,} replies to come")
        measures = Measures(post, route, options)
        for name in sizes:
            yield from run_measure(options, measures, name, *(seasons[n] for n in sizes[name]))
