"""Runs the installed `buzzpost` command."""

import asyncio
import sys
from pathlib import Path

from bot.commands.host.by_shell import run_from_shell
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
