"""A short way to SQLite for the statements that a move or a post runs by key.

Each takes less time than a trip to a thread, so it runs on the event loop. Whatever could wait, for
a lock or for the disk, still goes to a thread. The SQL and the types' conversions are SQLAlchemy's.
"""

import sqlite3
import time
from collections.abc import Mapping
from functools import cache
from typing import Any

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Row = tuple[Any, ...]

CHECKPOINT_EVERY = 300
"""Changes. Only a checkpoint, and the first write after it, wait for the disk."""
SLOW = 0.05
SPELL = 5
"""After `STRIKES` statements were `SLOW` within this many seconds, all go to a thread as long."""
STRIKES = 3
"""One proves nothing about the disk: the process may just have been made to wait its turn."""


def _to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


class _Prepared:
    def __init__(self, statement: Any, names: tuple[str, ...], dialect: sa.Dialect) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self.sql = str(compiled)
        binds = {name: compiled.binds[name].type.dialect_impl(dialect) for name in names}
        self._writers = {name: kind.bind_processor(dialect) for name, kind in binds.items()}
        kinds = (column.type.dialect_impl(dialect) for column in statement.exported_columns)
        readers = enumerate(kind.result_processor(dialect, None) for kind in kinds)
        self._readers = [(at, read) for at, read in readers if read]

    def written(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {n: write(values[n]) if write else values[n] for n, write in self._writers.items()}

    def read(self, row: Any) -> Row:
        values = list(row)
        for at, read in self._readers:
            if values[at] is not None:
                values[at] = read(values[at])
        return tuple(values)


class FastConnection:
    """It never waits: `rows` and `change` give None for what must be left to a thread.

    Tasks can share it because each statement commits itself. Reads and writes share it because a
    write from another connection would empty its page cache.
    """

    def __init__(self, file: str, patience: float, pragmas: tuple[str, ...]) -> None:
        self._file, self._patience, self._pragmas = file, patience, pragmas
        dialect = sqlite.dialect(
            paramstyle="named", json_serializer=_to_json, json_deserializer=orjson.loads
        )
        self._prepare = cache(lambda statement, names: _Prepared(statement, names, dialect))
        self._connection: sqlite3.Connection | None = None
        self._changes = 0
        self._slow_at: list[float] = []
        self._slow_until = 0.0

    def open(self) -> None:
        """It blocks, so call it in a thread."""
        connection = sqlite3.connect(
            self._file, self._patience, isolation_level=None, check_same_thread=False
        )
        never_wait = ("PRAGMA busy_timeout=0", "PRAGMA wal_autocheckpoint=0")
        try:
            connection.executescript(";".join((*self._pragmas, *never_wait)))
        except BaseException:
            connection.close()
            raise
        self._connection = connection

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    def rows(self, query: sa.Select[*Row], values: Mapping[str, Any]) -> list[Row] | None:
        ready = self._prepare(query, tuple(values))
        done = self._run(ready.sql, ready.written(values))
        return None if done is None else list(map(ready.read, done[0]))

    def change(self, statement: sa.Update, values: Mapping[str, Any]) -> int | None:
        ready = self._prepare(statement, tuple(values))
        done = self._run(ready.sql, ready.written(values))
        return None if done is None else done[1]

    def count_change(self) -> bool:
        """True when a checkpoint is due: leave that, and this change, to a thread."""
        self._changes += 1
        return self._changes % CHECKPOINT_EVERY == 0

    def _run(self, sql: str, values: dict[str, Any]) -> tuple[list[Any], int] | None:
        """The rows, and how many were changed."""
        began = time.monotonic()
        if self._connection is None or began < self._slow_until:
            return None
        try:
            cursor = self._connection.execute(sql, values)
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.OperationalError as fault:
            if fault.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                return None
            raise
        finally:
            if (ended := time.monotonic()) - began > SLOW:
                self._slow_at = [ended, *(at for at in self._slow_at if began - at < SPELL)]
                if len(self._slow_at) >= STRIKES:
                    self._slow_until = ended + SPELL
