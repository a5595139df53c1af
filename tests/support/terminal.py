"""Runs the installed `buzzpost` command at a terminal of its own."""

import asyncio
import os
import pty
import sys
from contextlib import suppress

from tests.support.command import BUZZPOST

_AT_A_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


async def at_a_terminal(*args, answers, cwd):
    """Types each answer once its question has shown. Returns the exit code and the screen."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", _AT_A_TERMINAL, BUZZPOST, *map(str, args)]
    process = await asyncio.create_subprocess_exec(*command, stdin=theirs, cwd=cwd)
    os.close(theirs)
    try:
        screen = await asyncio.wait_for(asyncio.to_thread(_converse, ours, list(answers)), 120)
        return await process.wait(), screen
    finally:
        if process.returncode is None:
            process.kill()
        os.close(ours)


def _converse(terminal, answers):
    screen, answered = "", 0
    with suppress(OSError):  # how Linux says that the other end has closed
        while shown := os.read(terminal, 4096):
            screen += shown.decode()
            if answers and answers[0][0] in screen[answered:] and screen.endswith(": "):
                os.write(terminal, f"{answers.pop(0)[1]}\n".encode())
                answered = len(screen)
    assert not answers, screen
    return screen
