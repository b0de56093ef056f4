"""A move's statements run on the event loop, but must never make it wait."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from railtracks_bot.store import notes, tables
from railtracks_bot.store.backend import sqlite_fast
from railtracks_bot.store.database import Database

CHANGE = tables.notes.update().where(tables.notes.c.name == sa.bindparam("which"))


@pytest.fixture
async def database(tmp_path):
    async with Database.open(str(tmp_path / "a.db")) as database:
        async with database.write() as db:
            await notes.put(db, "a", "")
        yield database


@pytest.fixture
def change(database):
    return lambda value: database.quick_change(CHANGE, {"which": "a", "value": str(value)})


async def test_changes_held_up_by_a_transaction_all_go_before_the_next(database, change):
    async def read_in_a_transaction():
        async with database.write() as db:
            return await notes.get(db, "a")

    async with database.write() as db:
        following = asyncio.create_task(read_in_a_transaction())
        held = asyncio.gather(*map(change, range(50)))
        assert await notes.get(db, "a") == ""
    assert (await held, await following) == ([1] * 50, "49")


async def test_a_locked_file_is_waited_for_off_the_event_loop(change, tmp_path):
    await change(0)
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(change(1))
        await asyncio.sleep(0.05)
        assert not waiting.done()
        other.execute("ROLLBACK")
    assert await waiting == 1


async def test_only_a_disk_that_stays_slow_is_left_to_a_thread(database, change, monkeypatch):
    threaded, write_once = [], database.write_once
    monkeypatch.setattr(database, "write_once", lambda: threaded.append(1) or write_once())
    monkeypatch.setattr(sqlite_fast, "SLOW", -1)
    monkeypatch.setattr(sqlite_fast, "SPELL", 600)
    for expected in (0, 0, 0, 1, 2):
        assert (await change(expected), len(threaded)) == (1, expected)


async def test_the_log_does_not_grow_with_the_moves(change, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_fast, "CHECKPOINT_EVERY", 20)
    sizes = []
    for value in range(200):
        await change(value)
        sizes.append((tmp_path / "a.db-wal").stat().st_size)
    assert sizes[-1] == sizes[40]
