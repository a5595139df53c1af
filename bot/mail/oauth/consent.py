"""Keeps the host's OAuth2 consent in a private file, and a live access token with it.

The file is read at every login, so a running daemon takes up a new consent by itself. No message
from here holds a token or a secret.
"""

import asyncio
import fcntl
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from aiosmtplib.auth import auth_xoauth2_encode
from pydantic import BaseModel, Field, ValidationError

from bot.config.servers import OAuth
from bot.errors import UserError
from bot.files import replacing
from bot.mail.connection import Peer

RENEW_AHEAD_SECONDS = 5 * 60


class Client(BaseModel):
    """The OAuth2 client that the host has registered with the provider."""

    id: str
    secret: str = Field(default="", repr=False)


class Grant(BaseModel):
    client: Client
    refresh_token: str = Field(min_length=1, repr=False)
    access_token: str = Field(min_length=1, repr=False)
    expires_at: float

    @property
    def is_fresh(self) -> bool:
        return time.time() < self.expires_at - RENEW_AHEAD_SECONDS


async def present_token(
    oauth: OAuth, peer: Peer, accepts: Callable[[bytes], Awaitable[bool]]
) -> None:
    """Logs in. A refused token is renewed once, which also shows whether consent still stands.

    `accepts` is given XOAUTH2's secret, which is the same for IMAP and SMTP.
    """
    token = None
    for _ in range(2):
        token = await asyncio.to_thread(_access_token, oauth, refused=token)
        if await accepts(auth_xoauth2_encode(peer.server.user, token)):
            return
    raise peer.wrong_token()


def read_grant(path: Path) -> Grant:
    try:
        return Grant.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        raise UserError(
            f"There is no OAuth2 consent in {path}. Run `buzzpost authorize`."
        ) from None
    except OSError as error:
        raise _unusable(path, error) from None
    except ValidationError:
        raise UserError(f"The token file {path} is damaged. Run `buzzpost authorize`.") from None


@contextmanager
def rewriting(path: Path) -> Iterator[TextIO]:
    """Locks the token file and proves it writable. Ask the provider only inside this block.

    A refresh token may work only once, so two renewals must never overlap, even across processes.
    """
    try:
        # The lock is on the folder, since the file itself is replaced.
        folder = os.open(path.resolve().parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            with replacing(path, 0o600) as file:
                yield file
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise _unusable(path, error) from None


def _access_token(oauth: OAuth, refused: str | None) -> str:
    """Returns a live token, and blocks. It saves a renewal itself, so no cancel loses one."""
    from bot.mail.oauth.provider import renew  # slow to import, and passwords do not need it

    def serves(grant: Grant) -> bool:
        return grant.is_fresh and grant.access_token != refused

    grant = read_grant(oauth.token_file)
    if not serves(grant):
        with rewriting(oauth.token_file) as file:
            grant = read_grant(oauth.token_file)  # Somebody may have renewed it while we waited.
            grant = grant if serves(grant) else renew(oauth, grant)
            file.write(grant.model_dump_json(indent=2))
    return grant.access_token


def _unusable(path: Path, error: OSError) -> UserError:
    return UserError(
        f"Cannot use the token file {path}: {error.strerror}. "
        "Check token_file, and that the file and its folder belong to the user who runs Buzzpost."
    )
