"""A name must lead a reader to one class, or one macro."""

import ast
from collections import Counter, defaultdict

from bot.render.library import library
from tests.support.paths import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert {"Work", "Show"} <= places.keys()
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_no_two_shared_macros_share_a_name():
    """The later file's would take the place of the other's, in silence."""
    found = library(None)
    texts = [name for name in found.weakest_first(None) if not name.endswith(".html.j2")]
    uses = Counter(macro for name in texts for macro in found.macro_names(name))
    assert [macro for macro, count in uses.items() if count > 1] == []
