"""`health` tells the truth, and nothing outlives a stop."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import aiohttp
import psutil
import pytest

from railtracks_bot import alerts
from railtracks_bot.config import Config, HostError
from railtracks_bot.service import health
from railtracks_bot.store import notes
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import DamagedError
from railtracks_engine.formats import puzzle_to_json
from tests.bot.command import health_once_connected
from tests.hosting.damage import damage
from tests.hosting.waiting import free_port, until
from tests.samples import BLANK
from tests.standin import BotProcess


@pytest.fixture(autouse=True)
def no_alerts(monkeypatch):
    monkeypatch.setattr(alerts, "_current", {})


async def test_an_alert_is_logged_once_and_printed_until_it_is_cleared(database_url, caplog):
    config, changed = Config(database=database_url), asyncio.Event()
    async with Database.open(database_url) as database:
        with health.logging_alerts(changed):
            for _ in range(3):
                await asyncio.to_thread(alerts.report, "clock", "The clock is wrong.")
            assert changed.is_set() and caplog.messages == ["The clock is wrong."]
        await health.mark(database, config, alive=True)
        with pytest.raises(HostError, match=r"^The clock is wrong\.$"):
            await health.check(config)
        alerts.clear("clock")
        await health.mark(database, config, alive=True)
        await health.check(config)


@pytest.mark.parametrize(("days", "cause"), [(-1, "has not been connected"), (365, "the future")])
async def test_a_report_from_another_time_is_not_believed(tmp_path, days, cause):
    database_url = str(tmp_path / "railtracks.db")
    async with Database.open(database_url) as database, database.write() as db:
        await notes.put(db, "alive 0", (datetime.now(UTC) + timedelta(days)).isoformat())
    with pytest.raises(HostError, match=cause):
        await health.check(Config(database=database_url))


async def test_a_lost_table_is_damage(database_url):
    async with Database.open(database_url) as database:
        async with database.write() as db:
            await db.exec_driver_sql("DROP TABLE notes")
        with pytest.raises(DamagedError):
            async with database.read() as db:
                await notes.get(db, "secret")
    assert "is damaged" in "".join(alerts.current().values())


@pytest.mark.slow
async def test_a_damaged_table_shows_before_any_player_meets_it(discord, tmp_path):
    async with Database.open(str(file := tmp_path / "railtracks.db")):
        pass
    damage(file, "games")
    async with BotProcess(discord, file) as bot:
        await bot.logged("is damaged")
        ran = await health_once_connected(tmp_path)
    assert ran.status == 1 and f"The database {file} is damaged" in ran.err


@pytest.mark.slow
async def test_a_stopped_worker_does_not_keep_the_bot_from_exiting(discord):
    async with BotProcess(discord) as bot:
        await discord.player().command(
            "railtracks custom", puzzle=json.dumps(puzzle_to_json(BLANK))
        )
        children = await until(psutil.Process(bot.pid).children)
        for child in children:
            if "spawn_main" in " ".join(child.cmdline()):
                child.suspend()
        await until(lambda: any(child.status() == psutil.STATUS_STOPPED for child in children))
        assert await bot.stop() == 0 and "Traceback" not in bot.log


@pytest.mark.slow
async def test_healthz_agrees_with_health_and_says_nothing_more(discord, tmp_path):
    async def answers(status):
        for _ in range(600):
            if (answer := await http.get("/healthz")).status == status:
                return await answer.read()
            await asyncio.sleep(0.1)
        return answer.status

    port, file = free_port(), tmp_path / "railtracks.db"
    async with (
        BotProcess(discord, file, env={"RAILTRACKS_WEB_PORT": str(port)}),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        assert await answers(200) == b""
        board = await discord.player().command("railtracks today", level="easy")
        assert not any("url" in part for part in board.message.parts)
        async with Database.open(str(file)) as database, database.write() as db:
            await notes.put(db, "alive 0", f"{datetime.now(UTC).isoformat()}\nThe disk is full.")
        assert await answers(503) == b""
