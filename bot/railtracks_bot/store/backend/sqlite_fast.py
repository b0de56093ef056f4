"""A short way to SQLite for the two statements that every move runs.

Through SQLAlchemy each takes four trips to aiosqlite's thread; here it takes one, and a third of
the time. The SQL and the types' conversions are still SQLAlchemy's.
"""

import asyncio
from collections.abc import Mapping
from functools import cache
from typing import Any

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Row = tuple[Any, ...]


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
    """One connection. Tasks can share it because each statement commits itself."""

    def __init__(self, file: str, patience: float, pragmas: tuple[str, ...], **json: Any) -> None:
        self._file, self._patience, self._pragmas = file, patience, pragmas
        dialect = sqlite.dialect(paramstyle="named", **json)
        self._prepare = cache(lambda statement, names: _Prepared(statement, names, dialect))
        self._connection: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()

    async def rows(self, query: sa.Select[*Row], values: Mapping[str, Any]) -> list[Row]:
        ready, connection = self._prepare(query, tuple(values)), await self._open()
        return list(
            map(ready.read, await connection.execute_fetchall(ready.sql, ready.written(values)))
        )

    async def change(self, statement: sa.Update, values: Mapping[str, Any]) -> int:
        ready, connection = self._prepare(statement, tuple(values)), await self._open()
        return (await connection.execute(ready.sql, ready.written(values))).rowcount

    async def close(self) -> None:
        if self._connection is not None:
            await self._connection.close()

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            if self._connection is None:
                opened = aiosqlite.connect(self._file, timeout=self._patience, isolation_level=None)
                connection = await opened
                try:
                    await connection.executescript(";".join(self._pragmas))
                except BaseException:
                    await connection.close()
                    raise
                self._connection = connection
            return self._connection
