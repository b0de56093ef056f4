"""Connections and transactions. Every fault of the database leaves here as a `StoreError`."""

from __future__ import annotations

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import (
    AbstractAsyncContextManager,
    aclosing,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from . import schema
from .errors import NoDatabaseError, StoreError
from .sqlite_fast import FastConnection, Row

PATIENCE = 5
"""Seconds to wait for a lock or a connection before giving the player an honest answer."""

Connection = AsyncConnection

_PRAGMAS = (
    # With WAL, a commit outlives any crash of the process; a power cut can lose the last few.
    "PRAGMA synchronous=NORMAL",
    "PRAGMA secure_delete=ON",  # forgotten data is overwritten
)
_to_json = partial(json.dumps, separators=(",", ":"))


def database_url(place: str) -> sa.URL:
    """`place` is a SQLite file's path, or a SQLite or PostgreSQL URL."""
    if place.endswith(":memory:"):
        raise StoreError("The database must be a file: one in memory would lose every game.")
    if "://" not in place:
        return sa.URL.create("sqlite+aiosqlite", database=str(Path(place).expanduser()))
    try:
        url = sa.make_url(place)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError("The database URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        # Hosting providers hand out libpq's spelling.
        query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
        if unknown := query.keys() - {"ssl", "host", "port"}:
            raise StoreError(
                f"The database URL has the option {min(unknown)!r}; remove it. "
                "Only sslmode, host and port are understood."
            )
        return url.set(drivername="postgresql+asyncpg", query=query)
    if url.get_backend_name() == "sqlite" and url.database:
        return url.set(drivername="sqlite+aiosqlite")
    raise StoreError("The database must be a file's path, or a sqlite:/// or postgresql:// URL.")


def insert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextmanager
def _as_store_errors() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error, OSError) as fault:
        cause = getattr(fault, "orig", None) or fault
        silence = f"no answer in {PATIENCE} s" if isinstance(cause, TimeoutError) else repr(cause)
        raise StoreError(str(cause) or silence) from fault


class Database:
    def __init__(self, place: str) -> None:
        self.url = database_url(place)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        self._writer = asyncio.Lock()
        # Two, so that reading never waits behind a write that has found the file locked.
        self._quick_reads, self._quick_writes = (
            FastConnection(str(self.url.database), PATIENCE, _PRAGMAS, json_serializer=_to_json)
            for _ in range(2)
        )

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self.url.database)
        return self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)

    @classmethod
    @asynccontextmanager
    async def open(cls, place: str) -> AsyncIterator[Database]:
        """Creates or migrates the database as needed."""
        async with aclosing(cls(place)) as database:
            await database._prepare()
            yield database

    @classmethod
    @asynccontextmanager
    async def existing(cls, place: str) -> AsyncIterator[Database]:
        """Neither creates nor migrates it."""
        async with aclosing(cls(place)) as database:
            await database._recognise()
            yield database

    async def aclose(self) -> None:
        await self._quick_reads.close()
        await self._quick_writes.close()
        await self._engine.dispose()

    async def quick_rows(self, query: sa.Select[*Row], values: Mapping[str, Any]) -> list[Row]:
        """For a statement that is built once and run at every move."""
        if self.is_sqlite:
            with _as_store_errors():
                return await self._quick_reads.rows(query, values)
        async with self.read() as connection:
            return list(map(tuple, await connection.execute(query, values)))

    async def quick_change(self, statement: sa.Update, values: Mapping[str, Any]) -> int:
        """Likewise. It commits itself, and gives the number of rows changed."""
        if self.is_sqlite:
            async with self._queue_to_write():
                with _as_store_errors():
                    return await self._quick_writes.change(statement, values)
        async with self.write_once() as connection:
            return (await connection.execute(statement, values)).rowcount

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with _as_store_errors():
            async with self._engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """Reads that all see the same instant, and can be streamed. Writers carry on."""
        async with self.read() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            try:
                yield connection
            finally:
                await connection.invalidate()

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[Connection]:
        """For a single statement, which commits itself: a third of a transaction's round trips."""
        async with self._turn_to_write(), self.read() as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """A transaction. Do not nest one, or wait for anything else inside it."""
        async with self.write_once() as connection:
            try:
                await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                # Closing rolls back whatever state the fault left, where ROLLBACK could fail too.
                with suppress(Exception):
                    await connection.invalidate()
                raise

    def _turn_to_write(self) -> AbstractAsyncContextManager[None]:
        return self._queue_to_write() if self.is_sqlite else nullcontext()

    @asynccontextmanager
    async def _queue_to_write(self) -> AsyncIterator[None]:
        # SQLite has one writer, and makes the others sleep and retry in no order.
        try:
            async with asyncio.timeout(PATIENCE):
                await self._writer.acquire()
        except TimeoutError:
            raise StoreError("database is locked") from None
        try:
            yield
        finally:
            self._writer.release()

    async def _recognise(self) -> None:
        file = Path(str(self.url.database)) if self.is_sqlite else None
        if file and not await asyncio.to_thread(file.exists):
            raise NoDatabaseError(str(self), file)
        try:
            async with self.read() as connection:
                await connection.run_sync(schema.is_current)
                empty = await connection.run_sync(schema.is_empty)
        except StoreError as fault:
            raise StoreError(f"The database {self} cannot be opened: {fault}.") from fault
        if empty:
            raise NoDatabaseError(str(self))

    async def _prepare(self) -> None:
        try:
            if self.is_sqlite:
                _make_if_missing(Path(str(self.url.database)))
            async with self.read() as connection:
                current = await connection.run_sync(schema.is_current)
                if self.is_sqlite:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            if not current:
                async with self.write() as connection:
                    await connection.run_sync(schema.migrate)
        except (StoreError, OSError) as fault:
            raise StoreError(f"The database {self} cannot be opened: {fault}.") from fault


def _make_if_missing(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)  # it will hold the key that signs links


def _engine(url: sa.URL, **options: Any) -> AsyncEngine:
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",  # `write` begins its own transactions
        skip_autocommit_rollback=True,
        hide_parameters=True,
        json_serializer=_to_json,
        max_overflow=0,
        pool_timeout=PATIENCE,
        pool_use_lifo=True,
        **options,
    )


def _sqlite_engine(url: sa.URL) -> AsyncEngine:
    engine = _engine(url, pool_size=4, connect_args={"timeout": PATIENCE})

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(pragma)
        cursor.close()

    return engine


def _postgres_engine(url: sa.URL) -> AsyncEngine:
    try:
        # A lost network says nothing, so only a limit on each statement notices it.
        limits = {"timeout": PATIENCE, "command_timeout": PATIENCE}
        return _engine(url, pool_size=10, pool_pre_ping=True, connect_args=limits)
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the postgres extra: in the checkout, pip install '.[postgres]'."
        ) from None
