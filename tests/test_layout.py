import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_rules_are_pure():
    banned = {"bot", "random", "secrets", "time", "datetime", "asyncio", "os", "pathlib", "socket"}
    for path in (ROOT / "rules").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
                assert banned.isdisjoint(name.partition(".")[0] for name in names), path


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    inits = [*ROOT.glob("bot/**/__init__.py"), *ROOT.glob("rules/**/__init__.py")]
    assert {".".join(path.parent.relative_to(ROOT).parts) for path in inits} <= set(listed)


LAYERS = """errors addresses clock files durations phrases shows config store mail reading
    screening caps questions rehearsal lists fairness play health publish contestants desk recovery
    routing courier rounds alarm site daemon practice setup explain odds cli""".split()


def imported_from(package, path):
    """The first name after the package's, for each import, even those inside functions."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for parts in ((start + alias.name).split(".") for alias in node.names):
                if parts[0] == package:
                    yield parts[1]


@pytest.mark.parametrize(
    ("package", "layers"), [("bot", LAYERS), ("rules", ["engine", "parts", "shows", "api"])]
)
def test_a_part_imports_only_from_those_before_it(package, layers):
    for path in set((ROOT / package).rglob("*.py")) - {ROOT / package / "__init__.py"}:
        own = path.relative_to(ROOT).parts[1].removesuffix(".py")
        allowed = layers[: layers.index(own) + 1]
        assert set(imported_from(package, path)) <= set(allowed), path


def test_no_show_imports_another():
    for path in (ROOT / "rules/shows").glob("*/*.py"):
        named = set(re.findall(r"rules\.shows\.(\w+)", path.read_text()))
        assert named <= {path.parent.name}, path
