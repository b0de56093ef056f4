import shutil
from math import inf
from pathlib import Path

import pytest
import simcord
import sqlalchemy as sa
from yarl import URL

from railtracks_bot.chat.client import Bot
from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.installation import Play
from railtracks_bot.store.backend import schema
from tests.bot.fakes import MovedClock, SeededMaker
from tests.bot.simcord_server import SimcordServer
from tests.bot.socket_server import SocketServer
from tests.postgres import fresh_database
from tests.standin import StandIn


@pytest.fixture
def clock():
    return MovedClock("2026-12-25T12:00Z")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
async def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield str(tmp_path / "railtracks.db")
    else:
        async with fresh_database() as url:
            yield url


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Puts an empty database where there is none. A copy is quicker than the migrations."""
    template = tmp_path_factory.mktemp("template") / "railtracks.db"
    engine = sa.create_engine(f"sqlite:///{template}")
    with engine.begin() as connection:
        schema.migrate(connection)
    engine.dispose()

    def migrated(database_url):
        if "://" not in database_url and not Path(database_url).exists():
            shutil.copy(template, database_url)
        return database_url

    return migrated


@pytest.fixture
async def play(database_url, clock, migrated):
    async with Play.open(migrated(database_url), clock, SeededMaker()) as play:
        yield play


@pytest.fixture
async def simcord_server(tmp_path, clock, migrated):
    """The real bot on SQLite, in a simulated server."""
    database_url = migrated(str(tmp_path / "railtracks.db"))
    async with Play.open(database_url, clock, SeededMaker()) as play:
        play.costs = Throttle(burst=inf)  # In simcord no time passes, so nothing is earned back.
        # Not `simcord.run`, which must end in the task that began it, as a fixture does not.
        env = simcord.Env(Bot(play, shard_count=1), settle_timeout=30)
        await env.start()
        simcord_server = SimcordServer(env, play, database_url)
        yield simcord_server
        await env.shutdown()
        await simcord_server.close()


@pytest.fixture
def socket_server_database(tmp_path):
    return str(tmp_path / "railtracks.db")


@pytest.fixture
async def socket_server(socket_server_database, clock, monkeypatch, migrated):
    """The real bot in this process, on a moved clock, talking to the stand-in over sockets."""
    async with StandIn(rate_limit=10_000) as discord:
        discord.answers.ack_seconds = 30  # the generator runs on this same event loop
        monkeypatch.setattr("discord.http.Route.BASE", discord.api_url)
        gateway = "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY"
        monkeypatch.setattr(gateway, URL(discord.gateway_url))
        socket_server = SocketServer(discord, migrated(socket_server_database), clock)
        await socket_server.start()
        yield socket_server
        await socket_server.stop()
        assert discord.violations == []
