"""Replacing a file so that no reader, and no crash, ever finds half of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[TextIO]:
    """Yields a temporary file that replaces `path` if the block succeeds. Raises OSError."""
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            # A command run with sudo must not take the file away from the daemon's user.
            with suppress(FileNotFoundError, PermissionError):
                old = path.stat()
                os.fchown(descriptor, old.st_uid, old.st_gid)
            os.fchmod(descriptor, mode)
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
