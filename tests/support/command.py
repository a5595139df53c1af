"""Runs the installed `buzzpost` command."""

import asyncio
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

from bot.cli import main
from bot.commands.from_hosts.by_shell import run_from_shell
from bot.store.work import Store

BUZZPOST = Path(sys.executable).with_name("buzzpost")


async def start(*args, program=BUZZPOST, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    return await asyncio.create_subprocess_exec(program, *map(str, args), **pipes, **options)


async def buzzpost(*args, typed="", **options):
    """The exit code, and all that it printed."""
    process = await start(*args, **options)
    try:
        out, err = await asyncio.wait_for(process.communicate(typed.encode()), 400)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, (out + err).decode()


async def at_the_shell(config, command):
    """A host's command, on a connection of its own: the answer, and whether it was carried out."""
    with Store.open(config) as store:
        return run_from_shell(store, command)


def buzzpost_here(*args, typed="", cwd="."):
    """Like `buzzpost`, but in this process, which saves a second of imports."""
    printed, code = StringIO(), 0
    with (
        chdir(cwd),
        patch("sys.argv", ["buzzpost", *map(str, args)]),
        patch("sys.stdin", TextIOWrapper(BytesIO(typed.encode()), "utf-8")),
        patch("sys.excepthook"),  # Typer sets its own
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        try:
            main()
        except SystemExit as end:
            code = end.code
    if isinstance(code, str):  # a message, which Python would print as it exits
        return 1, f"{printed.getvalue()}{code}\n"
    return code, printed.getvalue()
