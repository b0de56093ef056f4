"""A short way to SQLite for the few statements that a move runs.

Each takes less time than a trip to a thread, so it runs on the event loop. Whatever could wait, for
a lock or for the disk, still goes to a thread. The SQL and the types' conversions are SQLAlchemy's.
"""

import asyncio
import sqlite3
import time
from collections.abc import Mapping
from functools import cache
from typing import Any

import aiosqlite
import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Row = tuple[Any, ...]

CHECKPOINT_EVERY = 300
"""Changes. Only a checkpoint, and the first write after it, wait for the disk."""
SLOW = 0.05
SPELL = 5
"""After a statement that was `SLOW`, all go to the thread for this many seconds."""


def _to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


class _Prepared:
    def __init__(self, statement: Any, names: tuple[str, ...], dialect: sa.Dialect) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self.sql = str(compiled)
        binds = {name: compiled.binds[name].type.dialect_impl(dialect) for name in names}
        self._writers = {name: kind.bind_processor(dialect) for name, kind in binds.items()}
        kinds = (column.type.dialect_impl(dialect) for column in statement.exported_columns)
        self._readers = [kind.result_processor(dialect, None) for kind in kinds]

    def written(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {n: write(values[n]) if write else values[n] for n, write in self._writers.items()}

    def read(self, row: Any) -> Row:
        pairs = zip(self._readers, row, strict=True)
        return tuple(read(value) if read else value for read, value in pairs)


class FastConnection:
    """Tasks can share it because each statement commits itself."""

    def __init__(self, file: str, patience: float, pragmas: tuple[str, ...]) -> None:
        self._file, self._patience, self._pragmas = file, patience, pragmas
        dialect = sqlite.dialect(
            paramstyle="named", json_serializer=_to_json, json_deserializer=orjson.loads
        )
        self._prepare = cache(lambda statement, names: _Prepared(statement, names, dialect))
        self._threaded: aiosqlite.Connection | None = None
        self._direct: sqlite3.Connection | None = None
        self._opening = asyncio.Lock()
        self._changes = 0
        self._slow_until = 0.0

    async def rows(self, query: sa.Select[*Row], values: Mapping[str, Any]) -> list[Row]:
        ready = self._prepare(query, tuple(values))
        written = ready.written(values)
        if done := self._at_once(ready.sql, written):
            return list(map(ready.read, done[0]))
        threaded = await self._open()
        return list(map(ready.read, await threaded.execute_fetchall(ready.sql, written)))

    async def change(self, statement: sa.Update, values: Mapping[str, Any]) -> int:
        ready = self._prepare(statement, tuple(values))
        written = ready.written(values)
        self._changes += 1
        if self._changes % CHECKPOINT_EVERY == 0:
            await (await self._open()).execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
        elif done := self._at_once(ready.sql, written):
            return done[1]
        return (await (await self._open()).execute(ready.sql, written)).rowcount

    async def close(self) -> None:
        direct, self._direct = self._direct, None
        if direct is not None:
            direct.close()
        if self._threaded is not None:
            await self._threaded.close()

    def _at_once(self, sql: str, values: dict[str, Any]) -> tuple[list[Any], int] | None:
        """The rows, and how many were changed. None if it must be left to the thread."""
        began = time.monotonic()
        if self._direct is None or began < self._slow_until:
            return None
        try:
            cursor = self._direct.execute(sql, values)
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.OperationalError as fault:
            if fault.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                return None
            raise
        finally:
            if (ended := time.monotonic()) - began > SLOW:
                self._slow_until = ended + SPELL

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            if self._threaded is None:
                opened = aiosqlite.connect(self._file, timeout=self._patience, isolation_level=None)
                threaded = await opened
                try:
                    await threaded.executescript(";".join(self._pragmas))
                    self._direct = await asyncio.to_thread(self._open_direct)
                except BaseException:
                    await threaded.close()
                    raise
                self._threaded = threaded
            return self._threaded

    def _open_direct(self) -> sqlite3.Connection:
        direct = sqlite3.connect(
            self._file, self._patience, isolation_level=None, check_same_thread=False
        )
        never_wait = ("PRAGMA busy_timeout=0", "PRAGMA wal_autocheckpoint=0")
        try:
            direct.executescript(";".join((*self._pragmas, *never_wait)))
        except BaseException:
            direct.close()
            raise
        return direct
