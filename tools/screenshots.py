"""Pictures of the mail, taken by Chromium.

    python tools/screenshots.py                 the README's picture
    python tools/screenshots.py DIR [SHOW...]   every kind of mail, for each show
    python tools/screenshots.py DIR --mbox FILE the digests in a demo's mailbox

Each picture has one mail at phone and desktop width, light and dark.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from email import message_from_bytes, policy
from html import escape
from mailbox import mbox
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.render.samples import samples
from bot.shows import SHOWS

PHONE, DESKTOP, GAP = 360, 680, 12
README_PICTURE = Path(__file__).parent.parent / "docs" / "mail.png"
View = tuple[str, int, str]
"""A mail's HTML, a width, and "light" or "dark"."""


def chromium(page: Path, *options: str) -> str:
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if found is None:
        sys.exit("Chromium is not on the PATH. On Debian: apt-get install chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    quiet = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    profile = f"--user-data-dir={page.parent / 'profile'}"
    command = [found, "--headless", "--hide-scrollbars", *as_root, *quiet, profile, *options]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, check=True, timeout=120)
    return done.stdout.decode()


def sheet(views: Sequence[View], height: int) -> str:
    """A frame takes its scheme from the page, as a mail does from its client."""
    frames = "".join(
        f'<iframe width="{width}" height="{height}" srcdoc="{escape(html)}" style="border:0;'
        f'flex:none;color-scheme:{scheme};background:Canvas"></iframe>'
        for html, width, scheme in views
    )
    style = f"margin:{GAP}px;display:flex;gap:{GAP}px;background:#888"
    return f'<!DOCTYPE html><meta charset="utf-8"><body style="{style}">{frames}'


def shoot(views: Sequence[View], picture: Path, height: int) -> None:
    width = sum(width + GAP for _, width, _ in views) + GAP
    with TemporaryDirectory() as folder:
        page = Path(folder, "sheet.html")
        page.write_text(sheet(views, height), encoding="utf-8")
        size = f"--window-size={width},{height + 2 * GAP}"
        chromium(page, size, f"--screenshot={picture.resolve()}")
    print(picture)


def each_kind(show: str) -> dict[str, str]:
    """The last mail of each kind in one episode."""
    last = {sample.kind: sample for sample in samples(SHOWS[show])}
    return {kind: sample.letter().html or "" for kind, sample in last.items()}


def posts_in(path: Path) -> Iterator[tuple[str, str]]:
    box = mbox(path, create=False)
    for key in box.iterkeys():
        mail = message_from_bytes(box.get_bytes(key), policy=policy.default)
        if "digest" in mail["Subject"] and (body := mail.get_body(("html",))):
            yield f"digest-{key}", body.get_content()


def for_the_readme() -> None:
    poker, slot = each_kind("net-poker"), each_kind("video-slot")
    views = [(poker["turn-exchange"], PHONE, "light"), (slot["turn-spin"], PHONE, "dark")]
    shoot(views, README_PICTURE, 1400)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("shows", nargs="*")
    parser.add_argument("--mbox", type=Path)
    parser.add_argument("--height", type=int, default=2000)
    options = parser.parse_args()
    if unknown := set(options.shows) - set(SHOWS):
        parser.error(f"no such show: {', '.join(unknown)}")
    if options.folder is None:
        for_the_readme()
        return
    options.folder.mkdir(parents=True, exist_ok=True)
    shows = options.shows or SHOWS
    played = ((f"{show}-{kind}", html) for show in shows for kind, html in each_kind(show).items())
    for name, html in posts_in(options.mbox) if options.mbox else played:
        views = [(html, w, scheme) for w in (PHONE, DESKTOP) for scheme in ("light", "dark")]
        shoot(views, options.folder / f"{name}.png", options.height)


if __name__ == "__main__":
    main()
