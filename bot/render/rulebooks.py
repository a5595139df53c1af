"""The shows' rulebooks, which are pages of the manual."""

import re
from importlib.resources import files

from bot.render.voice import Voice
from bot.shows import TEMPLATE_FOLDERS

_FOLDER = files("bot.docs") / "rulebooks"


def page_of(show: str) -> str:
    """The name of a show's page. Those without one share that of the audience games."""
    has_its_own = show in TEMPLATE_FOLDERS or (_FOLDER / f"{show}.md").is_file()
    return show if has_its_own else "audience-games"


def markdown_of(show: str) -> str:
    """A show's rulebook. An added show's is its rulebook.md, or else its `about` macro."""
    if show not in TEMPLATE_FOLDERS:
        return (_FOLDER / f"{page_of(show)}.md").read_text(encoding="utf-8")
    own = TEMPLATE_FOLDERS[show] / "rulebook.md"
    return own.read_text(encoding="utf-8") if own.exists() else str(Voice(show)["about"]())


def for_players(markdown: str) -> str:
    """A rulebook without what is for its host: running it, settings, and shell commands."""
    text = re.sub(r"(?ms)^```(?:sh|bash|shell|console)$.*?^```$", "", markdown)
    text = re.sub(r"(?ms)^## (?:Running one|Settings)$.*?(?=^## |\Z)", "", text)
    return re.sub(r"\[([^]]*)\]\([^)]*#(?:running-one|settings)\)", r"\1", text)


def rules_of(show: str) -> str:
    """The rulebook as plain text, without settings, links or hard line breaks."""
    text = for_players(markdown_of(show))
    text = re.sub(r"(?<=[^\n|])\n *(?![\n|#]|[-*] |\d+\. | )", " ", text)
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)
    text = re.sub(r"(?m)^#+ (.*)", r"== \1 ==", text)
    return re.sub(r"(?m)^\|[-| :]+\|\n|^\| | \|$|[`*]", "", text)
