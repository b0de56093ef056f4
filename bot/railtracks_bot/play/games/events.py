"""Word that a game has changed, for every front end in every process.

An event holds only an id and a version. Whoever follows it reads the game again, so one that is
lost or repeated costs a redraw and nothing more.
"""

import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from railtracks_bot.scheduler import RecurringJob, scheduled
from railtracks_bot.store import game_events
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import StoreError

Follower = Callable[[int, int], None]
"""Told a game's id and its new version. It must not block."""

EXCHANGE_EVERY = 0.2
"""Seconds between exchanges with the other processes."""


class Events:
    def __init__(self) -> None:
        self._followers: list[Follower] = []
        self._process = secrets.token_hex(4)
        self._unsent: dict[int, int] | None = None
        """None while there is no other process to tell."""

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

    @asynccontextmanager
    async def relayed(self, database: Database) -> AsyncIterator[None]:
        """Exchanges events with the other processes on a PostgreSQL."""
        self._unsent = {}
        async with database.read() as db:
            last_id = await game_events.newest_id(db)

        async def exchange() -> None:
            nonlocal last_id
            unsent, self._unsent = self._unsent, {}
            with suppress(StoreError):  # Whatever needs the database more will report it.
                if unsent:
                    async with database.write() as db:
                        await game_events.add(db, self._process, unsent)
                async with database.read() as db:
                    last_id, versions = await game_events.after(db, last_id, self._process)
                for game_id, version in versions.items():
                    self._tell(game_id, version)

        async with scheduled(RecurringJob("Relaying moves", exchange, EXCHANGE_EVERY)):
            yield

    def _tell(self, game_id: int, version: int) -> None:
        for follower in self._followers:
            follower(game_id, version)
