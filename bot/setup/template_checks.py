"""Checks a host's own templates: first their source, then by rendering sample episodes."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import get_args

from jinja2 import meta, nodes

from bot.errors import UserError
from bot.render.environments import describe
from bot.render.library import OWN, Library, library
from bot.render.samples import samples
from bot.render.voice import Voice
from bot.setup.inspection import Finding, Inspection
from bot.shows import SHOWS
from rules.engine.log import Pace

_EPISODES = 2
_MACRO_FOLDERS = ("parts/", "desk/", "shows/")
_FOUND_BY_NAME = ("gist_", "ask_", "task_", "cause_", "round_of_", "paytable_of_", "farewell_of_")
_NOT_MAIL = ("site/", "recap/")
"""Templates in these folders have filters of their own, so only their syntax is checked."""


async def templates(inspection: Inspection) -> Finding:
    own = inspection.config.bot.templates
    return inspect_folder(own) if own else Finding("The standard wording is in use.")


def inspect_folder(own: Path) -> Finding:
    if not own.is_dir():
        raise UserError(f"{own} is not a folder. Correct `templates` in the config.")
    found = library(own)
    names = [name for name in found.names if name.startswith(OWN)]
    in_source = [*_syntax_faults(found, names, own)] or [*_naming_faults(found, names)]
    if faults := in_source or [*_faults_in_samples(own)]:
        listed = "".join(f"\n  {fault}" for fault in dict.fromkeys(faults))
        raise UserError(f"Until these are mended, mail uses the standard wording:{listed}")
    unused = list(_unused(found, names, own))
    if unused or not names:
        return Finding(" ".join(unused) or f"{own} holds no .j2 files.", "warning")
    return Finding(f"Your templates in {own} word a sample episode of every show.")


def _syntax_faults(found: Library, names: list[str], own: Path) -> Iterator[str]:
    for name in names:
        try:
            found.tree(name)
            if not name.removeprefix(OWN).startswith(_NOT_MAIL):
                found.file(name)
        except UnicodeDecodeError:
            yield f"{found.path(name)}: save it as UTF-8"
        except Exception as error:
            yield describe(error, own)


def _naming_faults(found: Library, names: list[str]) -> Iterator[str]:
    """Finds wrong names and arguments in the source, even in macros that no sample reaches."""
    known = {macro for name in found.names for macro in found.macro_names(name)}
    ours = {
        macro.name: macro
        for name in found.names
        if name.startswith(_MACRO_FOLDERS)
        for macro in found.macros_in(name)
    }
    for name in names:
        path, tree = found.path(name), found.tree(name)
        if name.removeprefix(OWN).startswith(_NOT_MAIL):
            continue
        for line, macro in _said_in(tree):
            if macro not in known and macro not in ("event", "as_of"):
                yield f"{path}, line {line}: there is no macro say.{macro}"
        for own in found.macros_in(name):
            if own.name in ours and len(own.args) < len(ours[own.name].args):
                wanted = ", ".join(arg.name for arg in ours[own.name].args)
                yield f"{path}, line {own.lineno}: it must be {own.name}({wanted})"
        if not _is_whole_file(name):
            # Jinja counts a name that is set inside an `if` as undeclared.
            assigned = {node.name for node in tree.find_all(nodes.Name) if node.ctx == "store"}
            unknown = meta.find_undeclared_variables(tree) - assigned - set(Voice().say().globals)
            for use in (node for node in tree.find_all(nodes.Name) if node.name in unknown):
                yield f"{path}, line {use.lineno}: '{use.name}' is undefined"


def _faults_in_samples(own: Path) -> Iterator[str]:
    for show in SHOWS.values():
        paces = zip(range(_EPISODES), cycle(get_args(Pace)))
        for sample in (each for seed, pace in paces for each in samples(show, seed, pace=pace)):
            try:
                sample.letter(own)
            except Exception as error:
                yield describe(error, own)


def _unused(found: Library, names: list[str], own: Path) -> Iterator[str]:
    """Finds files and macros that replace nothing and are never called, so are likely typos."""
    ours = [name for name in found.names if not name.startswith(OWN)]
    used = {macro for name in ours for macro in found.macro_names(name)}
    used |= {macro for name in names for _, macro in _said_in(found.tree(name))}
    used |= {node.name for name in names for node in found.tree(name).find_all(nodes.Name)}
    searched = {name for show in SHOWS for name in found.weakest_first(show)}
    for name in names:
        path = found.path(name)
        if name not in searched and name.removeprefix(OWN) not in ours:
            yield f"{path} replaces no file of ours."
        elif name in searched and not found.macros_in(name):
            yield f"{path} holds no macro."
        for macro in found.macros_in(name):
            if macro.name not in used and not macro.name.startswith(_FOUND_BY_NAME):
                yield f"{path}, line {macro.lineno}: {macro.name} replaces no macro of ours."
    for path in sorted(own.rglob("*.j2.*")):
        yield f"{path} is not used, since its name does not end in .j2."


def _said_in(tree: nodes.Template) -> Iterator[tuple[int, str]]:
    for node in tree.find_all(nodes.Getattr):
        if isinstance(node.node, nodes.Name) and node.node.name == "say":
            yield node.lineno, node.attr


def _is_whole_file(name: str) -> bool:
    """Whether it is a whole template, which gets variables that its source does not declare."""
    return name.count("/") > 1 and not name.removeprefix(OWN).startswith(_MACRO_FOLDERS)
