import re

import pytest

from bot.render.rulebooks import page_of
from bot.render.site import manual
from bot.shows import SHOWS

FOR_DEVELOPERS = r"\.venv|pytest|\bbuzzpost \w|\bmake \w+<|\w/\w+\.\w+|\.(py|json|toml|j2)\b|<pre>"


@pytest.mark.parametrize("show", SHOWS)
def test_a_rulebook_holds_no_commands_paths_or_settings(show):
    sources = manual.sources()
    html = manual.chapter(sources[page_of(show)], sources).html
    assert "settings" not in "".join(re.findall(r'(?:href|id)="(.*?)"', html))
    words = re.sub(r'href=".*?"', "", html)
    assert not re.search(FOR_DEVELOPERS, words)
    assert "[shows." not in words
