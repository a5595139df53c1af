"""The site in a real Chromium, served from a subfolder on loopback, and made from PostgreSQL."""

import asyncio
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urldefrag

import pytest

from bot.questions.pack_rows import copy_starter_pack
from bot.render.site.keeper import Keeper
from bot.shows import SHOWS
from bot.store.work import Store
from tests.support.green_room import (
    HOSTILE_NAMES,
    HOSTILE_QUESTION,
    green_room,
    open_entries,
    play,
)
from tests.support.site_pages import play_quiz, words
from tests.support.stores import write_config

pytestmark = pytest.mark.servers
PHONE = {"width": 320, "height": 640}
SURVEY = """() => ({
    unfolded: document.querySelectorAll("details").forEach(fold => fold.open = true),
    links: [...document.querySelectorAll("[href]")].map(node => node.href),
    ids: [...document.querySelectorAll("[id]")].map(node => node.id),
    active: [...document.querySelectorAll("script, img, iframe, form, [onerror], [src]")].length,
    spare: document.documentElement.clientWidth - document.documentElement.scrollWidth,
    text: document.body.innerText,
})"""


async def write_site(folder):
    async with green_room(folder) as store:
        for show in (name for name in SHOWS if name != "quiz"):
            await store.run(play, show, HOSTILE_NAMES, hostile=True)
        await store.run(play, "net-poker", until=lambda step: step.number == 3)
        await store.run(open_entries, "big-risk")
        await store.run(play_quiz, dict.fromkeys([*HOSTILE_NAMES, *"ABCDEFGHIJKLMNOPQRSTU"], "110"))
        await store.run(open_entries, "quiz")
        Keeper(store, folder / "games").update()


@pytest.fixture
def served(tmp_path):
    asyncio.run(write_site(tmp_path))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/games/"
        server.shutdown()


@pytest.fixture
def page(served):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Install Chromium, and put it on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        )
        yield browser.new_page(viewport=PHONE)
        browser.close()


def test_every_page_works_on_a_phone(served, page, tmp_path):
    root, wrong = tmp_path / "games", []
    page.route(lambda url: not url.startswith(served), lambda route: route.abort())
    page.on("request", lambda sent: sent.url.startswith(served) or wrong.append(sent.url))
    page.on("response", lambda response: response.status < 400 or wrong.append(response.url))
    page.on("console", lambda message: wrong.append(message.text))
    page.on("dialog", lambda dialog: wrong.append(dialog.message) or dialog.dismiss())
    seen, waiting = {}, [f"{served}index.html"]
    while waiting:
        if (url := waiting.pop()) not in seen:
            page.goto(url)
            seen[url] = page.evaluate(SURVEY)
            inside = (urldefrag(link).url for link in seen[url]["links"] if link.startswith(served))
            waiting += [link for link in inside if link.endswith(".html")]

    assert wrong == []
    assert {root / url.removeprefix(served) for url in seen} == set(root.rglob("*.html"))
    assert [url for url, found in seen.items() if found["spare"] < 0 or found["active"]] == []
    for source, found in seen.items():
        for url, anchor in map(urldefrag, found["links"]):
            if url.startswith("mailto:"):
                assert url.startswith("mailto:dealer@example.org?")
            elif not (source.startswith(f"{served}rules/") and url.startswith("https://")):
                assert (root / url.removeprefix(served)).is_file(), (source, url)
                assert not anchor or anchor in seen[url]["ids"], (source, anchor)
    for path in ("index.html", "standings.html", "episodes/net-poker-1/index.html"):
        assert all(name in seen[served + path]["text"] for name in HOSTILE_NAMES), path
    assert " ".join(HOSTILE_QUESTION.split()) in seen[served + path]["text"]

    page.goto(served + path)
    assert page.evaluate("document.documentElement.scrollHeight") < 4000
    page.get_by_role("link", name="Round 2: The Poker Run").click()
    assert page.locator("#part-5").is_visible()

    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_the_site_is_made_from_postgresql(postgres, tmp_path):
    with Store.open(write_config(tmp_path, postgres.new_database())) as store:
        store.transact(copy_starter_pack)
        store.transact(play, "big-risk")
        store.transact(play_quiz, {"Dee": "111", "Eli": "100"})
        Keeper(store, site := tmp_path / "site").update()
        assert Keeper(store, site).update() == []
    assert "Dee won, with 3 points" in words(site / "index.html")
    assert all(name in words(site / "standings.html", ".answers") for name in ("Ann", "Eli"))
