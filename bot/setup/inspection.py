"""What the checks share."""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bot.config import Config
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import Sender
from bot.store.work import Store

Verdict = Literal["ok", "warning", "FAILED", "skipped"]


@dataclass(frozen=True)
class Finding:
    words: str
    verdict: Verdict = "ok"


@dataclass
class Inspection:
    """The state of one run of the checks. Later checks use what earlier ones opened."""

    path: Path
    config: Config
    timeout: float
    """How many seconds to wait for a server, or for a mail."""
    cleanup: AsyncExitStack
    mailbox: Mailbox = field(init=False)
    sender: Sender = field(init=False)
    store: Store = field(init=False)
