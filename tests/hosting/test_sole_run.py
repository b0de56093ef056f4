"""A second `run` is refused, and a restart is not."""

import asyncio
from urllib.parse import urlsplit

import asyncpg
import pytest

from railtracks_bot.config import Config, HostError
from railtracks_bot.service import sole_run as locks
from railtracks_bot.service.sole_run import sole_run
from tests.bot.command import aimed_at, railtracks
from tests.hosting.waiting import until
from tests.postgres import Cable, fresh_database
from tests.standin import BotProcess

ALL = (0, ())


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    """A refusal comes at once, and no lease runs out unless a test shortens it."""
    for name, seconds in {"GRACE": 0, "PING": 0.05, "LEASE": 600}.items():
        monkeypatch.setattr(locks, name, seconds)


def running(database_url, count=0, shards=()):
    return sole_run(Config(database=database_url, shard_count=count, shards=shards))


async def can_run(database_url, *sharding):
    try:
        async with running(database_url, *sharding):
            return True
    except HostError as refusal:
        assert "already running" in str(refusal)
        return False


@pytest.mark.slow
async def test_a_second_run_is_refused_until_the_first_is_killed(discord, database_url, tmp_path):
    async with BotProcess(discord, database_url) as bot:
        second = await railtracks(
            "run", cwd=tmp_path, RAILTRACKS_DATABASE=database_url, **aimed_at(discord)
        )
        assert second.refused("Another railtracks-bot is already running")
        assert discord.gateway.logins == 1
        await bot.kill()
        await bot.start()
        assert await bot.stop() == 0 and "Traceback" not in bot.log


async def test_a_sqlite_file_is_one_file_by_any_name(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "real.db")
    async with running(str(tmp_path / "real.db")):
        assert not await can_run(f"sqlite:///{tmp_path}/link.db")
        assert await can_run(str(tmp_path / "other.db"))
    assert await can_run(str(tmp_path / "link.db"))


async def test_only_processes_with_their_own_shards_share_a_postgresql(monkeypatch):
    async with fresh_database() as url, fresh_database() as other:
        async with running(url, 4, (0, 1)):
            seconds = [(4, (2, 3)), (4, (1, 2)), (8, (4,)), ALL, (4, ())]
            assert [await can_run(url, *each) for each in seconds] == [True, *[False] * 4]
            assert await can_run(other)
        monkeypatch.setattr(locks, "GRACE", 60)  # for the server to see the connection close
        async with running(url):
            monkeypatch.setattr(locks, "GRACE", 0)
            assert not await can_run(url, 4, (3,))


async def end_other_connections(url):
    connection = await asyncpg.connect(url)
    await connection.execute(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    await connection.close()


async def test_the_lock_is_taken_again_after_the_database_restarts(caplog):
    caplog.set_level("DEBUG", "railtracks_bot")
    async with fresh_database() as url, Cable(urlsplit(url).port, silently=False) as cable:
        relayed = url.replace(f":{urlsplit(url).port}/", f":{cable.port}/")
        async with running(relayed) as keep:
            keeping = asyncio.create_task(keep())
            await cable.cut()
            await until(lambda: "cannot be taken yet" in caplog.text)
            await cable.mend()
            await until(lambda: "Took the lock" in caplog.text)
            assert not await can_run(url) and not keeping.done()
            keeping.cancel()
            await asyncio.wait([keeping])


async def test_a_process_that_lost_its_shards_to_another_gives_way(monkeypatch):
    async with fresh_database() as url, running(url) as keep_first:
        await end_other_connections(url)
        async with running(url):
            monkeypatch.setattr(locks, "LEASE", 0)  # how long the first tries to take them back
            with pytest.raises(HostError, match="already running"):
                await keep_first()


async def test_a_holder_that_has_gone_silent_is_dropped(monkeypatch):
    monkeypatch.setattr(locks, "LEASE", 1)
    async with fresh_database() as url, running(url):
        monkeypatch.setattr(locks, "LEASE", 600)
        monkeypatch.setattr(locks, "GRACE", 60)
        assert await can_run(url)
