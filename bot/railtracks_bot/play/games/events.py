"""Word that a game has changed, for every front end in every process.

An event holds only an id and a version. Whoever follows it reads the game again, so one that is
lost or repeated costs a redraw and nothing more.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import islice

from railtracks_bot.store.backend import notifications
from railtracks_bot.store.database import Database

Follower = Callable[[int, int], None]
"""Told a game's id and its new version. It must not block."""

CHECK_EVERY = 10
"""Seconds between empty messages, which show whether the connection still stands."""
RECONNECT_AFTER = 1
_PER_MESSAGE = notifications.MAX_PAYLOAD // 24

log = logging.getLogger(__name__)


class Events:
    def __init__(self) -> None:
        self._followers: list[Follower] = []
        self._process = secrets.token_hex(4)
        self._unsent: dict[int, int] | None = None
        """None while there is no other process to tell."""
        self._has_unsent = asyncio.Event()

    @contextmanager
    def followed_by(self, follower: Follower) -> Iterator[None]:
        self._followers.append(follower)
        try:
            yield
        finally:
            self._followers.remove(follower)

    def publish(self, game_id: int, version: int) -> None:
        """Call once the change is committed."""
        self._tell(game_id, version)
        if self._unsent is not None:
            self._unsent[game_id] = version
            self._has_unsent.set()

    @asynccontextmanager
    async def relayed(self, database: Database) -> AsyncIterator[None]:
        """Exchanges events with the other processes on a PostgreSQL. SQLite has only one."""
        if database.is_sqlite:
            yield
            return
        self._unsent = {}
        relay = asyncio.create_task(self._relay(database, self._unsent))
        try:
            yield
        finally:
            relay.cancel()
            await asyncio.wait([relay])

    def _tell(self, game_id: int, version: int) -> None:
        for follower in self._followers:
            follower(game_id, version)

    def _hear(self, payload: str) -> None:
        process, *events = payload.split()
        if process != self._process:
            for event in events:
                self._tell(*map(int, event.split(":")))

    async def _relay(self, database: Database, unsent: dict[int, int]) -> None:
        while True:
            try:
                async with database.read() as db, notifications.listening(db, self._hear) as send:
                    while True:
                        self._has_unsent.clear()
                        batch = [
                            f"{id_}:{unsent.pop(id_)}" for id_ in [*islice(unsent, _PER_MESSAGE)]
                        ]
                        await send(" ".join([self._process, *batch]))
                        if not unsent:
                            with suppress(TimeoutError):
                                async with asyncio.timeout(CHECK_EVERY):
                                    await self._has_unsent.wait()
            except Exception as fault:  # the driver's own errors too: nothing may end the relay
                log.debug("Other processes are not being told of moves: %s", fault)
                await asyncio.sleep(RECONNECT_AFTER)
