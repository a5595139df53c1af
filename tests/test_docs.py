import re

import pytest
from typer.main import get_command

from bot.cli import app
from tests.support.paths import ROOT

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]
FOR_USERS = [page for page in PAGES if page.parent.name in ("playing", "hosting", "running")]
FOR_USERS += sorted((ROOT / "docs/rulebooks").glob("*.md"))

CODE = r"\btest_\w+|\b(?:bot|tests|tools)/\w|\w\.py\b|python -m (?!venv)|`[A-Z][a-z]+[A-Z]\w+`"
TERMS = (  # worded so that a bet's step and an OAuth token pass
    r"(?i)\b(?:outbox|events?|referee|intake|memo|(?:an|the) ask|(?:a|new|each) take"
    r"|(?:reply|with a|own|post's) tokens?|(?:a|open|that|each|closed|later) steps?)\b"
)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index.parent / path for path in re.findall(r"\]\((.+?)\)", index.read_text())}
    assert listed == set(index.parent.glob("*/*.md"))


def test_every_page_that_the_code_names_exists():
    files = [ROOT / "config.example.toml", *ROOT.glob("templates/**/*.j2")]
    files += [*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]
    named = {path for file in files for path in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert {path for path in named if not (ROOT / path).exists()} == set()


@pytest.mark.parametrize("page", FOR_USERS, ids=lambda page: page.name)
def test_a_users_page_names_no_code_or_internal_term(page):
    text = page.read_text().partition("\n## The derivation")[0]  # which is for programmers
    prose = " ".join(re.sub(r"(?s)```.*?```|`.*?`", "", text).split())
    assert re.findall(CODE, text) + re.findall(TERMS, prose) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_shell_command_has_the_flags_that_it_is_given(page):
    text = page.read_text().replace("\\\n", "")
    for line in re.findall(r"(?m)(?:^|`)buzzpost (?:--config \S+ )?([a-z][^`#\n]*)", text):
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for param in command.params for flag in param.opts}
        assert set(re.findall(r"--[\w-]+", line)) <= flags | {"--help"}, line
