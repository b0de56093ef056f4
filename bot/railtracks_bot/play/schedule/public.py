"""The public messages that the bot keeps up to date, and the changes that outdate them."""

from datetime import datetime, timedelta

from railtracks_bot.store import leagues, outbox, posts
from railtracks_bot.store import public_messages as public
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_bot.store.races import Race

from .days import Clock
from .posts import REFRESH_AFTER, REFRESHED_FOR

EDIT_AFTER = timedelta(seconds=3)
"""A message is edited once for all the changes in this long."""
KEPT_FOR = timedelta(days=5)
"""After this a message is no longer edited. Nothing stays open as long."""


async def refresh_names(db: Connection, server_ids: list[int], now: datetime) -> None:
    """Has the recent messages edited at once, because a name on them has come or gone."""
    await leagues.make_due(db, server_ids, now)  # The name may be the champion's.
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

    async def of(self, item: Item) -> PublicMessage | None:
        async with self._database.read() as db:
            return await public.find(db, item)

    async def announce(self, item: Item, channel_id: int) -> None:
        async with self._database.write() as db:
            await public.announce(db, item, channel_id, self._clock())

    async def lost(self, message: PublicMessage) -> None:
        """Forgets a message that has been deleted, or can no longer be edited."""
        async with self._database.write_once() as db:
            await public.drop(db, message.item)

    async def sweep(self) -> None:
        async with self._database.write() as db:
            await public.drop_before(db, self._clock() - KEPT_FOR)
            await outbox.drop_expired(db, self._clock())
