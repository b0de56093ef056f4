"""What the database promises: commits that last, and no waiting on the event loop."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from railtracks_bot.store import notes
from railtracks_bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    async with Database.open(str(tmp_path / "a.db")) as database:
        async with database.write() as db:
            await notes.put(db, "a", "")
        yield database


@pytest.fixture
def change(database):
    async def change(value):
        async with database.write_once() as db:
            await notes.put(db, "a", str(value))

    return change


async def test_a_locked_file_is_waited_for_off_the_event_loop(change, tmp_path):
    await change(0)
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(change(1))
        await asyncio.sleep(0.05)
        assert not waiting.done()
        other.execute("ROLLBACK")
    await waiting
