"""A private copy of the database, which appears whole or not at all."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import UserError
from bot.store.postgres import PostgresServer
from bot.store.sqlite import SqliteFile


def write_backup(database: SqliteFile | PostgresServer, file: Path) -> None:
    target = file.resolve()
    try:
        if isinstance(database, SqliteFile) and any(_same(target, own) for own in database.files):
            raise UserError(f"{file} is part of the live database. Name another file.")
        if target.exists() and not target.is_file():
            raise UserError(f"{file} is not a plain file. Name the file to write.")
        with TemporaryDirectory(prefix=".buzzpost-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            database.copy_to(draft)
            _flush(draft)
            draft.replace(target)
        _flush(target.parent)
    except OSError as error:
        raise UserError(f"Cannot write the backup {file}: {error.strerror}.") from None


def _same(one: Path, other: Path) -> bool:
    return one == other or (one.exists() and other.exists() and one.samefile(other))


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
