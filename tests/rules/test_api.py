"""The API, against its page and against the names that it has promised."""

import ast
import pkgutil
import re
from importlib import import_module

import pytest

import rules.api
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/developing/writing-a-show.md").read_text()
SECTIONS = dict(re.findall(r"^### `(rules\.api[\w.]*)`\n(.*?)(?=^#)", GUIDE, re.M | re.S))
MODULES = ["rules.api", *(m.name for m in pkgutil.iter_modules(rules.api.__path__, "rules.api."))]
IN_0_1_0 = """Bet Choice Deck Event Need Number Outcome Picks Purse Question Replies Script Seat
Settings Show Table Wager ask ask_each ask_one draw quiz together""".split()


def test_every_module_has_a_section():
    assert sorted(SECTIONS) == sorted(MODULES)


@pytest.mark.parametrize("module", MODULES)
def test_a_modules_table_has_its_names_and_no_others(module):
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", SECTIONS[module], re.M))
    documented = {re.match(r"[\w.]+", code)[0] for code in re.findall("`(.+?)`", first_cells)}
    assert documented - {"table.chance"} == set(import_module(module).__all__)


def test_no_promised_name_has_gone():
    assert all(hasattr(rules.api, name) for name in IN_0_1_0)


def test_our_shows_take_only_documented_names_from_the_api():
    """The import linter keeps them out of the engine and the parts."""
    for path in (ROOT / "rules/shows").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module in MODULES:
                offered = import_module(node.module).__all__
                assert [each.name for each in node.names if each.name not in offered] == []
