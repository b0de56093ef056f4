"""Which public messages are out of date. Editing them is a front end's job.

A change asks for an edit in its own transaction, so a crash cannot leave a message stale. Changes
that follow within a few seconds share that edit, and it stays owed until it has been made.
"""

from datetime import datetime, timedelta

from railtracks_bot.store import posts
from railtracks_bot.store import public_messages as public
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_bot.store.races import Race
from railtracks_bot.store.servers import Shards

from .days import Clock
from .posts import BATCH, REFRESH_AFTER, REFRESH_AGAIN, REFRESHED_FOR

EDIT_AFTER = timedelta(seconds=3)
KEPT_FOR = timedelta(days=5)
"""After this a message is no longer edited. Nothing stays open as long."""


async def refresh_names(db: Connection, server_ids: list[int], now: datetime) -> None:
    """Has the recent messages edited at once, because a name on them has come or gone."""
    await posts.ask_refresh(db, server_ids, (now - REFRESHED_FOR).date(), now)
    await public.ask_refresh_in(db, server_ids, now)


async def refresh_race(db: Connection, race: Race, now: datetime) -> None:
    """A sprint has no message but its day's post."""
    if race.day:
        await posts.ask_refresh(db, [race.server_id], race.day, now + REFRESH_AFTER)
    else:
        await public.ask_refresh(db, MessageKind.RACE, race.id, now + EDIT_AFTER)


class PublicMessages:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def keep(self, message: PublicMessage) -> None:
        async with self._database.write_once() as db:
            await public.put(db, message)

    async def find(
        self, kind: MessageKind, subject: int, server_id: int, user_id: int = 0
    ) -> PublicMessage | None:
        async with self._database.read() as db:
            return await public.find(db, kind, subject, user_id, server_id)

    async def take_stale(self, shards: Shards) -> list[PublicMessage]:
        """Each is handed out again later, until it is `refreshed` or `lost`."""
        now = self._clock()
        async with self._database.read() as db:
            stale = await public.due(db, shards, now, BATCH)
        for message in stale:
            async with self._database.write_once() as db:
                await public.move_refresh(db, message, now + REFRESH_AGAIN)
        return [message._replace(refresh_at=now + REFRESH_AGAIN) for message in stale]

    async def refreshed(self, message: PublicMessage) -> None:
        async with self._database.write_once() as db:
            await public.move_refresh(db, message, None)

    async def lost(self, message: PublicMessage) -> None:
        """For one that has been deleted, or can no longer be edited."""
        async with self._database.write_once() as db:
            await public.drop(db, message)

    async def sweep(self) -> None:
        async with self._database.write_once() as db:
            await public.drop_before(db, self._clock() - KEPT_FOR)
