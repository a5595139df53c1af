"""The package works away from its checkout."""

import sys
from zipfile import ZipFile

import pytest

from tests.support.command import buzzpost
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow


async def succeed(program, *args, **options):
    code, printed = await buzzpost(*args, program=program, **options)
    assert code == 0, printed
    return printed


async def test_the_wheel_holds_every_tracked_file_of_the_package_and_no_other(tmp_path):
    await succeed("git", "clone", ROOT, clone := tmp_path / "clone")
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(tmp_path)!r})"
    await succeed(sys.executable, "-c", build, cwd=clone)
    with ZipFile(*tmp_path.glob("*.whl")) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    own = await succeed("git", "ls-files", "bot", "rules", cwd=clone)
    moved = await succeed("git", "ls-files", "docs", "migrations", "templates", cwd=clone)
    wanted = {*own.split(), *(f"bot/{name}" for name in moved.split())}
    assert held == wanted - {"bot/docs/mail.png"}  # only the README shows it


async def test_an_install_from_a_wheel_or_from_git_plays_a_demo(tmp_path):
    await succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, installed = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/buzzpost"
    await succeed("git", "clone", ROOT, tmp_path / "clone")
    await succeed(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, tmp_path / "clone")
    [wheel] = tmp_path.glob("*.whl")
    for package, show in ((wheel, "video-slot"), (f"git+{ROOT.as_uri()}", "poker-dice")):
        await succeed(pip, "install", "--no-compile", package)
        await succeed(installed, "demo", show, "--seed", 7, "--out", show, cwd=tmp_path)
        assert (tmp_path / show / "site/index.html").exists()
        await succeed(installed, "verify", tmp_path / show / "record.json")
        await succeed(installed, "rehearse", "big-risk", "--episodes", 1)
        assert "right" in await succeed(installed, "judge", "Pariss", "--answer", "Paris")
        await succeed(pip, "uninstall", "--yes", "buzzpost")
