"""Templates that are kept compiled, and macros that are found without parsing."""

import re
import sys

import pytest
from jinja2 import FileSystemLoader

from bot.render import compiled
from bot.render.environments import strict_environment
from bot.render.library import library
from bot.render.marks import BULLET

WITH_MACROS_OR_MAIL = ("desk/", "mail/", "parts/", "shows/")


@pytest.fixture
def ours(tmp_path, monkeypatch):
    (folder := tmp_path / "ours").mkdir()
    (folder / "page.j2").write_text("{{ words }}")
    monkeypatch.setattr(compiled, "TEMPLATES", folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return folder


def rendered(folder, name="plain", **options):
    environment = strict_environment(name, loader=FileSystemLoader(folder), **options)
    return environment.get_template("page.j2").render(words="<b>")


def test_a_template_is_compiled_once(ours):
    assert rendered(ours) == "<b>"
    (kept,) = (ours / "__pycache__").iterdir()
    written = kept.stat().st_ino
    assert rendered(ours) == "<b>"
    assert kept.stat().st_ino == written


def test_a_changed_template_is_compiled_again(ours):
    rendered(ours)
    (ours / "page.j2").write_text("{{ words }}!")
    assert rendered(ours) == "<b>!"


def test_one_environment_never_gets_the_code_of_another(ours):
    rendered(ours)
    assert rendered(ours, "escaping", autoescape=True) == "&lt;b&gt;"


@pytest.mark.parametrize("length", [0, 10, 20, 200])
def test_a_damaged_copy_is_passed_over(ours, length):
    rendered(ours)
    (kept,) = (ours / "__pycache__").iterdir()
    kept.write_bytes(kept.read_bytes()[:length])
    assert rendered(ours) == "<b>"


def test_nothing_depends_on_being_able_to_keep_it(ours):
    (ours / "__pycache__").write_text("in the way")
    assert rendered(ours) == "<b>"


def test_a_hosts_template_is_not_kept(ours, tmp_path):
    (tmp_path / "page.j2").write_text("{{ words }}")
    assert rendered(tmp_path) == "<b>"
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.slow
def test_no_compiled_template_holds_a_mark_of_this_run():
    found, key = library(None), re.search(r"\d+", BULLET)[0]
    for name in (name for name in found.names if name.startswith(WITH_MACROS_OR_MAIL)):
        source = (compiled.TEMPLATES / name).read_text()
        assert key not in found.file(name).environment.compile(source, name, raw=True), name


def test_the_search_finds_the_macros_that_parsing_does():
    found = library(None)
    for name in (name for name in found.names if name.startswith(WITH_MACROS_OR_MAIL)):
        assert found.macro_names(name) == [macro.name for macro in found.macros_in(name)], name
