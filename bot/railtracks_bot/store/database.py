"""Connections and transactions. Every fault of the database leaves here as a `StoreError`."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from railtracks_bot import alerts

from .backend import schema
from .backend.engines import (
    DATABASE_TIMEOUT,
    database_url,
    postgres_engine,
    sqlite_engine,
)
from .errors import DamagedError, NoDatabaseError, StoreError

Connection = AsyncConnection

# SQLite's SQLITE_CORRUPT and SQLITE_NOTADB; PostgreSQL's corrupt data or index, and missing table.
_DAMAGE_CODES = {11, 26, "XX001", "XX002", "42P01"}


@contextmanager
def as_store_errors(name: str = "") -> Iterator[None]:
    """`name` is the database's, for the message if it proves to be damaged."""
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error, OSError) as fault:
        cause = getattr(fault, "orig", None) or fault
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if name and (code in _DAMAGE_CODES or str(cause).startswith("no such table")):
            raise _damaged(name, cause) from fault
        silence = (
            f"no answer in {DATABASE_TIMEOUT} s" if isinstance(cause, TimeoutError) else repr(cause)
        )
        raise StoreError(str(cause) or silence) from fault


def _damaged(name: str, sign: object) -> DamagedError:
    """Damage does not heal, so the alert stands until the process ends."""
    first = next(line for line in f"{sign}\nunknown".splitlines() if line and "***" not in line)
    text = f"The database {name} is damaged ({first}). Restore a backup."
    alerts.report(f"database {name}", text)
    return DamagedError(text)


class Database:
    def __init__(
        self, url_or_path: str, statement_timeout: float | None = DATABASE_TIMEOUT
    ) -> None:
        self.url = database_url(url_or_path)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        address = self.url.set(drivername="postgresql", query={})
        self._name = str(self.url.database) if self.is_sqlite else address.render_as_string()
        if self.is_sqlite:
            # SQLite has one writer, and would make the others retry in no order. They queue for
            # a connection of their own instead, which readers cannot keep from them.
            self._readers, self._writers = sqlite_engine(self.url, 3), sqlite_engine(self.url, 1)
        else:
            self._readers = self._writers = postgres_engine(self.url, statement_timeout)
        self._lockouts = 0
        """How often another program's lock has outlasted a writer's wait."""

    def __str__(self) -> str:
        """A SQLite file's full path, or a URL without its password."""
        return self._name

    @classmethod
    @asynccontextmanager
    async def open(cls, url_or_path: str) -> AsyncIterator[Database]:
        """Creates or migrates the database as needed."""
        # A migration's statements take as long as its tables are large.
        async with aclosing(cls(url_or_path, statement_timeout=None)) as migrating:
            await migrating._prepare()
        async with aclosing(cls(url_or_path)) as database:
            yield database

    @classmethod
    @asynccontextmanager
    async def existing(cls, url_or_path: str) -> AsyncIterator[Database]:
        """Neither creates nor migrates it."""
        async with aclosing(cls(url_or_path)) as database:
            await database._recognise()
            yield database

    async def aclose(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()

    async def check_integrity(self) -> None:
        """Reads all of a SQLite file. PostgreSQL checks its own pages as it reads them."""
        if self.is_sqlite:
            async with self.read() as connection:
                verdict = (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar()
            if verdict != "ok":
                raise _damaged(self._name, verdict)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with as_store_errors(self._name):
            async with self._readers.connect() as connection:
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
        lockouts = self._lockouts
        with as_store_errors(self._name):
            async with self._writers.connect() as connection:
                if self._lockouts != lockouts:  # Otherwise each in the queue would wait afresh.
                    raise StoreError("database is locked")
                try:
                    yield connection
                except sa.exc.OperationalError as fault:
                    self._lockouts += _is_locked(fault)
                    raise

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

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Names the database in a fault, for a host who may have set the wrong one."""
        try:
            yield
        except DamagedError:
            raise
        except (StoreError, OSError) as fault:
            raise StoreError(f"The database {self} cannot be opened: {fault}.") from fault

    async def _recognise(self) -> None:
        file = Path(str(self.url.database)) if self.is_sqlite else None
        if file and not await asyncio.to_thread(file.exists):
            raise NoDatabaseError(str(self), file)
        with self.opening():
            async with self.read() as connection:
                await connection.run_sync(schema.is_current)
                empty = await connection.run_sync(schema.is_empty)
        if empty:
            raise NoDatabaseError(str(self))

    async def _prepare(self) -> None:
        with self.opening():
            if self.is_sqlite:
                _make_if_missing(Path(str(self.url.database)))
            async with self.write_once() as connection:
                current = await connection.run_sync(schema.is_current)
                if self.is_sqlite:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    if not (current or await connection.run_sync(schema.is_empty)):
                        await _keep_others_out(connection)
            if not current:
                async with self.write() as connection:
                    await connection.run_sync(schema.migrate)


async def _keep_others_out(connection: Connection) -> None:
    """Takes a SQLite file for this connection alone, which fails if any other has it open."""
    await connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
    try:
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    except sa.exc.OperationalError as fault:
        if _is_locked(fault):
            raise StoreError(schema.IN_USE) from None
        raise
    await connection.exec_driver_sql("COMMIT")


def _is_locked(fault: sa.exc.OperationalError) -> bool:
    return getattr(fault.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY


def _make_if_missing(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)  # it will hold the key that signs links
