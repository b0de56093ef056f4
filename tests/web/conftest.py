from datetime import date

import aiohttp
import pytest

from railtracks_bot.chat.games.mirror import Mirror
from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.store.puzzles import Series
from railtracks_bot.web.server import serving
from tests.bot.fakes import SeededMaker, typed
from tests.browser import chromium_process, connected
from tests.samples import BLANK
from tests.web.tab import Tab

ANN = Visitor(1, 10, "Ann")


@pytest.fixture
async def site(tmp_path, clock):
    async with (
        Play.open(str(tmp_path / "railtracks.db"), clock, SeededMaker()) as play,
        serving(play, Config(web_port=0), guests=True) as site,
    ):
        yield site


@pytest.fixture
async def http(site):
    async with aiohttp.ClientSession(site.url) as session:
        yield session


class Games:
    """All that the browser tests know of the server's insides."""

    def __init__(self, site):
        self._site, self._play = site, site.play

    async def link_to(self, puzzle=BLANK):
        return self._site.link(ANN, (await self._play.opener.custom(ANN, puzzle)).id)

    async def railz(self):
        """A link to today's deal, and the engine's game for it."""
        game = await self._play.opener.daily(ANN, "railz")
        return self._site.link(ANN, game.id), game.state

    async def guest_solution(self, level="easy", day="2026-12-25"):
        entry = await self._play.pool.dated(date.fromisoformat(day), level, Series.GUEST)
        return typed(puzzle_of(entry)[1])


@pytest.fixture
def games(site):
    return Games(site)


@pytest.fixture
async def chat_with_board(socket_server):
    """Serves the board for the stand-in's bot. Gives a way to bring its messages up to date."""
    mirror, config = Mirror(socket_server.bot), Config(web_port=0)
    async with serving(socket_server.play, config) as site:
        socket_server.bot.board_link = site.link
        with socket_server.play.events.followed_by(mirror.note):
            yield mirror.redraw


@pytest.fixture(scope="session")
def chromium_address():
    with chromium_process() as address:
        yield address


@pytest.fixture
async def new_tab(chromium_address):
    """Each has a phone's width, a mouse and a touch screen. One `beside` another shares storage."""
    faults = []
    async with connected(chromium_address) as browser:

        async def new_tab(beside=None, **options):
            phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
            place = {"locale": "en-US", "timezone_id": "UTC"}
            context = beside.page.context if beside else None
            context = context or await browser.new_context(**phone | place | options)
            page = await context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on(
                "console", lambda say: "Security Policy" in say.text and faults.append(say.text)
            )
            return Tab(page, await context.new_cdp_session(page))

        yield new_tab
    assert faults == []


@pytest.fixture
async def tab(new_tab):
    return await new_tab()


@pytest.fixture
async def guest(tab, site, clock):
    """A tab whose time is the server's, and stands still like it."""
    await tab.page.clock.set_fixed_time(clock())
    return tab


@pytest.fixture
async def board(tab, games):
    """A tab with a player's game of the blank puzzle open."""
    await tab.open(await games.link_to(BLANK))
    return tab
