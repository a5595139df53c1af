"""Keeps our templates compiled, as Python does our modules, and in the same kind of folder.

So whoever can change what is kept could change the code too. Where the folder cannot be written,
each run compiles what it needs.
"""

import sys
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

TEMPLATES = Path(str(files("bot.templates")))


class CompiledTemplates(FileSystemBytecodeCache):
    def __init__(self, environment: str) -> None:
        """Each environment has a name, since its options are compiled in."""
        super().__init__(str(TEMPLATES / "__pycache__"), f"{environment}.%s.jinja")

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(f"{_compiler()}{source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file is compiled again
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        is_ours = bucket.code and Path(bucket.code.co_filename).is_relative_to(TEMPLATES)
        if is_ours and not sys.dont_write_bytecode:
            with suppress(OSError):
                Path(self.directory).mkdir(exist_ok=True)
                super().dump_bytecode(bucket)


@cache
def _compiler() -> str:
    """Changes with Jinja, and with this package, whose filters are run on constants at once."""
    sources = [Path(jinja2.__file__), *sorted(Path(__file__).parent.rglob("*.py"))]
    return str([(found.st_mtime_ns, found.st_size) for found in map(Path.stat, sources)])
