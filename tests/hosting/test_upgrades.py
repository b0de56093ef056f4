"""An upgrade takes the time that it needs, and never happens under a running bot."""

from contextlib import aclosing

import pytest

from railtracks_bot.config import Config
from railtracks_bot.service.sole_run import sole_run
from railtracks_bot.store import notes
from railtracks_bot.store.backend import schema
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import StoreError
from tests.postgres import fresh_database


async def revision_of(database):
    async with database.read() as db:
        return await db.run_sync(schema.revision)


@pytest.mark.slow
async def test_a_database_is_not_upgraded_under_an_older_bot(database_url):
    async with aclosing(Database(database_url)) as older, sole_run(Config(database=database_url)):
        if older.is_sqlite:
            async with older.read() as db:
                await db.exec_driver_sql("PRAGMA journal_mode=WAL")
        async with older.write() as db:
            await db.run_sync(schema.migrate, "0002")
        with pytest.raises(StoreError, match="an older railtracks-bot or another program is using"):
            async with Database.open(database_url):
                pass
        async with older.write() as db:
            await notes.put(db, "still", "working")
        assert await revision_of(older) == "0002"
    async with Database.open(database_url) as database:
        assert await revision_of(database) > "0002"


@pytest.mark.slow
async def test_a_migration_may_take_longer_than_any_other_statement(monkeypatch):
    migrate = schema.migrate

    def migrate_slowly(connection):
        connection.exec_driver_sql("SELECT pg_sleep(5.5)")
        migrate(connection)

    monkeypatch.setattr(schema, "migrate", migrate_slowly)
    async with fresh_database() as url, Database.open(url) as database:
        with pytest.raises(StoreError, match="no answer in 5 s"):
            async with database.read() as db:
                await db.exec_driver_sql("SELECT pg_sleep(60)")


async def test_each_commit_is_synced_to_the_disk(tmp_path):
    async with Database.open(str(tmp_path / "railtracks.db")) as database, database.write() as db:
        assert (await db.exec_driver_sql("PRAGMA synchronous")).scalar() == 2
        assert (await db.exec_driver_sql("PRAGMA fullfsync")).scalar() == 1
