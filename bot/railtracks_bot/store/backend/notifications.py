"""Short messages between the processes that share one PostgreSQL, by LISTEN and NOTIFY."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

MAX_PAYLOAD = 7900
"""Bytes. PostgreSQL takes 8,000."""

_CHANNEL = "railtracks"


@asynccontextmanager
async def listening(
    db: AsyncConnection, hear: Callable[[str], None]
) -> AsyncIterator[Callable[[str], Awaitable[None]]]:
    """Gives the way to send. Every listener hears each message, its sender too.

    What is sent while the connection is down is lost, and only a failed send shows that it is.
    """
    driver: Any = (await db.get_raw_connection()).driver_connection

    async def send(payload: str) -> None:
        await driver.execute("SELECT pg_notify($1, $2)", _CHANNEL, payload)

    try:
        await driver.add_listener(_CHANNEL, lambda *heard: hear(heard[-1]))
        yield send
    finally:
        await db.invalidate()  # so that the pool does not hand out a listener
