"""The database itself: its tables, backups, and moving it."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.store.tables import metadata
from tests.bot.command import aimed_at, railtracks
from tests.bot.fakes import SeededMaker, act, finish, use_every_table
from tests.passes import stored_pass
from tests.postgres import fresh_database
from tests.standin import StandIn

ANN = Visitor(2**62, 10, "Ann ✨")


async def contents(play):
    """Without the events between processes, which come and go in the background."""
    async with play.database.read() as db:
        return {
            name: (await db.execute(sa.select(table).order_by(*table.primary_key))).all()
            for name, table in metadata.tables.items()
            if name != "game_events"
        }


async def fill(play):
    await play.uptime.heartbeat()
    play.clock.advance(hours=1)
    await play.uptime.heartbeat()
    await play.setups.set_up(10, 11)
    await use_every_table(play, 10)
    await play.opener.daily(ANN, "hard")
    await act(play, ANN, "hint")
    await stored_pass(play, ANN, 0)
    return await contents(play)


async def check_restored(database_url, before, clock):
    worker = SeededMaker()
    worker.made["easy"] = 50
    async with Play.open(database_url, clock, worker) as restored:
        after = await contents(restored)
        assert set(before["notes"]) < set(after["notes"])
        assert after | {"notes": None} == before | {"notes": None}
        assert (await finish(restored, ANN)).row.points == 285
        fresh = await restored.opener.practice(ANN, "easy")
        assert fresh.puzzle.id > max(row.id for row in before["puzzles"])
        assert fresh.id > max(row.id for row in before["games"])


async def test_the_migrations_give_todays_tables(play):
    async with play.database.read() as db:
        gaps = await db.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert gaps == []


@pytest.mark.slow
async def test_a_backup_of_a_database_in_use_restores_whole(play, database_url, clock, tmp_path):
    before = await fill(play)
    live = {"cwd": tmp_path, "RAILTRACKS_DATABASE": database_url}
    assert (await railtracks("backup", "copy.db", **live)).status == 0
    assert (await railtracks("backup", "copy.db", **live)).refused("exists already")
    assert (await railtracks("restore", "copy.db", **live)).refused("is in use")
    assert await contents(play) == before
    new = str(tmp_path / "new" / "restored.db")
    assert (
        await railtracks("restore", "copy.db", cwd=tmp_path, RAILTRACKS_DATABASE=new)
    ).status == 0
    await check_restored(new, before, clock)


async def test_sqlite_moves_to_postgresql_whole(tmp_path, clock):
    async with fresh_database() as url:
        async with Play.open(str(tmp_path / "old.db"), clock, SeededMaker()) as play:
            before = await fill(play)
        assert (
            await railtracks("restore", "old.db", cwd=tmp_path, RAILTRACKS_DATABASE=url)
        ).status == 0
        await check_restored(url, before, clock)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("DROP TABLE alembic_version", "another program's"),
    ],
)
async def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, change, cause):
    file = tmp_path / "railtracks.db"
    async with Play.open(str(file)):
        pass
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(change)
    before = file.read_bytes()
    async with StandIn() as discord:
        assert (await railtracks("run", cwd=tmp_path, **aimed_at(discord))).refused(cause)
    assert file.read_bytes() == before


@pytest.mark.slow
async def test_doctor_checks_everything_and_changes_nothing(tmp_path):
    async with StandIn() as discord:
        well = await railtracks("doctor", cwd=tmp_path, **aimed_at(discord))
        assert well.status == 0 and "oauth2/authorize?client_id=" in well.out
        assert not list(tmp_path.iterdir()) and discord.gateway.logins == 0
        (tmp_path / "railtracks.db").write_text("not a database, but long enough " * 10)
        ill = await railtracks("doctor", cwd=tmp_path, **aimed_at(discord) | {"DISCORD_TOKEN": "x"})
    assert ill.refused("not a database") and "FAIL Discord refused the token" in ill.out
