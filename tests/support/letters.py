"""One sample of each kind of mail, shared by the tests of how mail is written and quoted."""

from functools import cache
from urllib.parse import parse_qs, unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from bot.render.samples import samples
from rules.shows import SHOWS
from tests.support.paces import QUICKER


@cache
def each_kind():
    """By name, the sample and its letter."""
    last = {f"{name}-{s.kind}": s for name, show in SHOWS.items() for s in samples(show)}
    for name in QUICKER:
        for s in samples(SHOWS[name], pace="express"):
            if any(ask.ahead for ask in (s.asks or {}).values()):
                last[f"{name}-express-{s.kind}"] = s
    shared = {s.kind: name for name, s in last.items() if not s.kind.startswith("turn")}
    kept = (n for n, s in last.items() if s.kind not in shared or n == shared[s.kind] or s.asks)
    return {name: (last[name], last[name].letter()) for name in kept}


def buttons(html):
    """Each button's label, address, subject and body."""
    for link in LexborHTMLParser(html).css("a"):
        url = urlsplit(link.attributes["href"])
        fields = parse_qs(url.query, strict_parsing=True)
        assert url.scheme == "mailto"
        assert set(fields) == {"subject", "body"}
        yield link.text(), unquote(url.path), fields["subject"][0], fields["body"][0]
