import pytest
import simcord

from railtracks_bot.chat.client import Bot
from railtracks_bot.play.installation import Play
from tests.bot.club import Club
from tests.bot.props import MovedClock, SeededWorkshop
from tests.postgres import fresh_database


@pytest.fixture
def clock():
    return MovedClock("2026-12-25T12:00Z")


@pytest.fixture(params=["sqlite", "postgres"])
async def place(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield str(tmp_path / "railtracks.db")
    else:
        async with fresh_database() as url:
            yield url


@pytest.fixture
async def play(place, clock):
    async with Play.open(place, clock, SeededWorkshop()) as play:
        yield play


@pytest.fixture
async def club(tmp_path, clock):
    """The real bot on SQLite, in a simulated server."""
    place = str(tmp_path / "railtracks.db")
    async with (
        Play.open(place, clock, SeededWorkshop()) as play,
        simcord.run(Bot(play, shard_count=1), settle_timeout=30) as env,
    ):
        club = Club(env, play, place)
        yield club
        await club.close()
