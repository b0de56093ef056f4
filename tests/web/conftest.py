import aiohttp
import pytest

from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.web.server import serving
from tests.bot.fakes import SeededWorker
from tests.browser import chromium
from tests.web.tab import Tab


@pytest.fixture
async def site(tmp_path, clock):
    async with (
        Play.open(str(tmp_path / "railtracks.db"), clock, SeededWorker()) as play,
        serving(play, Config.model_construct(web_port=0), guests=True) as site,
    ):
        yield site


@pytest.fixture
async def http(site):
    async with aiohttp.ClientSession(site.url) as session:
        yield session


@pytest.fixture
async def tab():
    """A phone's width, with both a mouse and a touch screen."""
    async with chromium() as browser:
        context = await browser.new_context(viewport={"width": 360, "height": 560}, has_touch=True)
        page = await context.new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield Tab(page, await context.new_cdp_session(page))
        assert faults == []
