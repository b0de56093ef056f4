"""Refuses a second `run` that would hear the same interactions, and so play each move twice.

SQLite gets a file lock, and PostgreSQL a lock on the shards. A kill frees either at once.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    aclosing,
    asynccontextmanager,
    suppress,
)
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from railtracks_bot.config import Config, HostError
from railtracks_bot.store.backend.schema import RUNNING_LOCK
from railtracks_bot.store.database import Connection, Database, as_store_errors
from railtracks_bot.store.errors import StoreError

GRACE = 2
"""Seconds that a start waits for the lock, in case its holder is just leaving."""
PING = 5
LEASE = 30
"""Seconds of silence after which PostgreSQL drops a holder, whose machine may have lost power."""

# The first halves of the advisory locks' keys. An upgrade is refused while the first is held.
_COUNTS, _SHARDS = RUNNING_LOCK, RUNNING_LOCK + 1
_OTHER_COUNTS = sa.text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2 "
    f"AND classid = {_COUNTS} AND objid::bigint <> :count"
)
_TAKE_SHARDS = sa.text(
    f"SELECT bool_and(pg_try_advisory_xact_lock({_SHARDS}, shard)) "
    "FROM unnest(CAST(:shards AS integer[])) AS shard"
)

Keeper = Callable[[], Awaitable[None]]
"""Keeps the lock for as long as it is awaited. Raises `HostError` if another process takes it."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def sole_run(config: Config) -> AsyncIterator[Keeper]:
    async with aclosing(Database(config.database)) as database, AsyncExitStack() as held:
        keep: Keeper = asyncio.Future[None]  # A file's lock needs no keeping.
        with database.opening():
            if database.is_sqlite:
                held.enter_context(_lock_file(Path(str(database))))
            else:
                lock = await held.enter_async_context(aclosing(_ShardLock(database, config)))
                await lock.take(GRACE)
                keep = lock.keep
        yield keep


def _lock_file(database: Path) -> AbstractContextManager[object]:
    """Locks a file beside the database. Nothing else runs yet, so the wait may block."""
    try:
        return FileLock(f"{database.resolve()}-lock").acquire(GRACE)
    except Timeout:
        raise HostError(
            f"Another railtracks-bot is already running on {database}. Stop it first."
        ) from None


class _ShardLock:
    """Locks held by an open transaction, since a pooler would lend a session's to others."""

    def __init__(self, database: Database, config: Config) -> None:
        self._database = database
        # With no shards named it has them all, which clashes with any other process.
        self._count = config.shard_count if config.shards else 0
        self._shards = list(config.shards or [0])
        self._held = AsyncExitStack()

    async def take(self, seconds: float) -> None:
        deadline = asyncio.get_running_loop().time() + seconds
        while clash := await self._try():
            await self.aclose()
            if asyncio.get_running_loop().time() > deadline:
                raise HostError(
                    f"Another railtracks-bot is already running {clash} on {self._database}. "
                    "Stop it first, or give each the same shard_count and its own shards."
                )
            await asyncio.sleep(0.25)

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(PING)
            try:
                with as_store_errors():
                    await self._connection.exec_driver_sql("SELECT 1")
            except StoreError:
                await self._take_again()

    async def aclose(self) -> None:
        with suppress(StoreError):
            await self._held.aclose()

    async def _take_again(self) -> None:
        while True:
            await self.aclose()
            try:
                # Until the lease runs out, the holder may be this process's own lost connection.
                await self.take(LEASE + 2 * PING)
                return log.info("Took the lock on my shards again")
            except StoreError as fault:
                log.debug("The lock on my shards cannot be taken yet: %s", fault)
                await asyncio.sleep(1)

    async def _try(self) -> str:
        """What another process runs, if that keeps this one out."""
        db = await self._held.enter_async_context(self._database.read())
        self._held.push_async_callback(db.invalidate)
        self._connection: Connection = db
        with as_store_errors():
            await db.exec_driver_sql("BEGIN")
            await db.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE}s'")
            await db.execute(sa.select(sa.func.pg_advisory_xact_lock_shared(_COUNTS, self._count)))
            if await db.scalar(_OTHER_COUNTS, {"count": self._count}):
                return "shards that may overlap these"
            return "" if await db.scalar(_TAKE_SHARDS, {"shards": self._shards}) else "these shards"
