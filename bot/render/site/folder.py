"""The site's folder. It keeps a list of the files that we wrote, and we change no others."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from bot.errors import UserError
from bot.files import replacing

LISTING = ".buzzpost-files"
_READABLE_BY_ALL = 0o644


class SiteFolder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def hold_only(self, paths: Collection[str]) -> None:
        """Removes our other files, and lists these as ours before writing, in case of a crash."""
        ours = self._listed()
        for path in set(paths) - ours:
            if (file := self._root / path).exists() or file.is_symlink():
                raise UserError(
                    f"{file} is in the site's way, and Buzzpost did not write it. "
                    "Move it, or give the site a folder of its own."
                )
        for path in ours - set(paths):
            self.remove(path)
        self.write(LISTING, "".join(f"{path}\n" for path in sorted(paths)))

    def has(self, path: str) -> bool:
        return (self._root / path).is_file()

    def read(self, path: str) -> bytes:
        """Empty if there is no such file."""
        return (self._root / path).read_bytes() if self.has(path) else b""

    def write(self, path: str, text: str) -> bool:
        """Returns whether the file changed."""
        file = self._root / path
        if file.is_file() and file.read_bytes() == text.encode():
            return False
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file, _READABLE_BY_ALL) as draft:
            draft.write(text)
        return True

    def remove(self, path: str) -> None:
        (self._root / path).unlink(missing_ok=True)
        with suppress(OSError):  # a folder goes only if it is empty
            for parent in Path(path).parents[:-1]:
                (self._root / parent).rmdir()

    def _listed(self) -> set[str]:
        if not self.has(LISTING):
            return set()
        paths = (self._root / LISTING).read_text(encoding="utf-8", errors="replace").splitlines()
        root = self._root.resolve()
        return {path for path in paths if root in (root / path).resolve().parents}
