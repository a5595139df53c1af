"""A class's name must lead a reader to one class."""

import ast
from collections import defaultdict

from tests.support.paths import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert {"Work", "Show"} <= places.keys()
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
