"""A tab that is open while its server is replaced."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect
from yarl import URL

from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.web import pages
from railtracks_bot.web.server import serving
from tests.bot.fakes import SeededMaker
from tests.web.conftest import ANN, Games

pytestmark = pytest.mark.slow

RELEASE = "162c113"
_SERVE_THE_RELEASE = """
import asyncio, sys
from datetime import datetime
sys.path[:0] = ["engine", "renderer", "bot", "."]
from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.web.server import serving
from tests.bot.fakes import SeededWorker

async def serve(database, now):
    async with (
        Play.open(database, lambda: datetime.fromisoformat(now), SeededWorker()) as play,
        serving(play, Config(web_port=0), guests=True) as site,
    ):
        ann = Visitor(1, 10, "Ann")
        print(site.link(ann, (await play.opener.daily(ann, "hard")).id), flush=True)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(serve(*sys.argv[1:]))
"""


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "upgraded.db")


@pytest.fixture
def release(tmp_path):
    """A folder with the last release's source."""
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=Path(__file__).parents[2], capture_output=True, check=False
    )
    if archive.returncode:
        pytest.skip(f"{RELEASE} is not in this checkout's history")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    return tmp_path


@asynccontextmanager
async def served(database, clock, url="//localhost:0"):
    config = Config(web_port=URL(url).port)
    async with (
        Play.open(database, clock, SeededMaker()) as play,
        serving(play, config, guests=True) as site,
    ):
        yield site


async def cross_out(tab, cells):
    blank = tab.page.locator(".square[aria-label*=': blank']")
    for _ in range(cells):
        await tab.quickly(await blank.first.get_attribute("id"))


async def has_crosses(tab, cells):
    await tab.saved()
    await expect(tab.page.locator("[aria-label*='marked empty']")).to_have_count(cells)


async def test_tabs_of_the_last_release_lose_nothing(release, database, clock, guest, new_tab):
    player, pipe = await new_tab(), subprocess.PIPE
    command = sys.executable, "-c", _SERVE_THE_RELEASE, database, clock().isoformat()
    old = await asyncio.create_subprocess_exec(*command, cwd=release, stdin=pipe, stdout=pipe)
    try:
        link = (await old.stdout.readline()).decode().strip()
        url = link.partition("/#")[0]
        await guest.open(url)
        await guest.choose("Give up")
        await guest.press("Give up")
        await guest.follow("Next: Medium")
        await guest.shows("Medium #359")
        await player.open(link)
        for tab in (guest, player):
            await cross_out(tab, 2)
            await tab.saved()
    finally:
        await old.communicate(b"")
    for tab in (guest, player):
        await cross_out(tab, 2)
        await tab.quickly("Undo")

    async with served(database, clock, url) as site:
        await guest.shows("reload the page")
        await guest.page.reload()
        await guest.shows("Medium #359")
        await has_crosses(guest, 3)
        await expect(guest.page.get_by_role("link", name="Easy given up")).to_be_visible()

        await player.page.reload()
        await player.shows("type /railtracks today")
        await player.open(site.link(ANN, (await site.play.opener.daily(ANN, "easy")).id))
        await player.saved()
        assert len((await site.play.opener.daily(ANN, "hard")).state.board.empty) == 3


async def test_a_new_version_replaces_the_kept_page_and_loses_no_move(
    database, clock, tab, tmp_path, monkeypatch
):
    async with served(database, clock) as site:
        await tab.open(f"{site.url}/#day=2026-01-02")
        await tab.works_offline()
    await cross_out(tab, 3)
    newer = Path(shutil.copytree(str(pages._STATIC), tmp_path / "static"))
    with (newer / "main.js").open("a") as script:
        script.write("window.isNewer = true;")
    monkeypatch.setattr(pages, "_STATIC", newer)

    async with served(database, clock, site.url):
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await tab.page.wait_for_event("load", timeout=60_000)
        await tab.until("window.isNewer")
        await has_crosses(tab, 3)
    assert len(await tab.page.evaluate("caches.keys()")) == 1


async def test_a_day_on_another_database_overwrites_no_game(database, clock, guest):
    async with served(database, clock) as site:
        await guest.open(site.url)
        await guest.quickly(*(await Games(site).guest_solution()).split())
        await guest.saved()
    async with served(f"{database}.other", clock, site.url):
        await guest.page.reload()
        await guest.shows("This server cannot read the game that you saved here.")
        await guest.press("Start afresh")
        await guest.shows("You have solved this one already.")
        await cross_out(guest, 1)
        await has_crosses(guest, 1)
    async with served(database, clock, site.url):
        await guest.page.reload()
        await guest.shows("1-day streak")


async def test_the_kept_page_gives_way_to_another_site_at_its_address(database, clock, tab):
    async with served(database, clock) as site:
        await tab.open(f"{site.url}/#day=2026-01-02")
        await tab.works_offline()
    async with TestServer(web.Application(), port=URL(site.url).port):
        await tab.page.reload()
        await tab.until("navigator.serviceWorker.getRegistration().then((found) => !found)")
        await tab.page.reload()
        await expect(tab.page.locator("body")).to_have_text("404: Not Found")
