import pytest

from bot.referee.lifecycle import finalize
from bot.render.site import figures
from bot.render.site.build_cache import CACHE_FILE
from bot.render.site.keeper import Keeper
from bot.render.site.templating import _environment
from bot.store.models import Episode
from tests.support.green_room import play
from tests.support.site_pages import configure, rename

QUICK = "high-survivor"


def files_in(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


async def test_a_later_run_reads_only_the_episodes_that_changed(store, site, monkeypatch):
    await store.run(play, QUICK, ("Zebedee", "Bob"))
    await store.run(play, QUICK)
    last = await store.run(play, QUICK, until="over")
    Keeper(store, site).update()
    read, scenes = set(), figures.scenes
    monkeypatch.setattr(figures, "scenes", lambda w, e: read.add(e.number) or scenes(w, e))
    assert (Keeper(store, site).update(), read) == ([], set())
    await store.run(lambda work: finalize(work, work.db.get(Episode, last.id)))
    Keeper(store, site).update()
    assert read == {3}
    await store.run(rename, "Zebedee", "Zed")
    Keeper(store, site).update()
    assert read == {1, 3}
    Keeper(store, fresh := site.with_name("fresh")).update()
    assert files_in(site) == files_in(fresh)


@pytest.mark.parametrize("change", ["config", "template", "page", "cache"])
async def test_a_later_run_gives_what_a_first_would(store, site, tmp_path, change):
    (tmp_path / "own/site").mkdir(parents=True)
    configure(store, "bot", templates=tmp_path / "own")
    await store.run(play, QUICK)
    Keeper(store, site).update()
    if change == "config":
        configure(store, "bot", name="Game Night")
    elif change == "template":
        (tmp_path / "own/site/icon.svg.j2").write_text("<svg/>")
        _environment.cache_clear()  # as in a new process
    else:
        (site / (CACHE_FILE if change == "cache" else "standings.html")).write_text("[1")
    Keeper(store, site).update()
    Keeper(store, tmp_path / "fresh").update()
    assert files_in(site) == files_in(tmp_path / "fresh")
