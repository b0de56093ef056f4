"""What an admin decides for a server, and what happens to its data when the bot is removed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.store import players, posts, setups
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.posts import Post
from railtracks_bot.store.setups import Setup, Shards
from railtracks_engine.puzzle import Level

from .days import Clock
from .posts import POSTABLE, is_wanted, plan, schedule_of

USUAL_TIME = time(9)
PURGE_AFTER = timedelta(days=30)
POSTS_KEPT = timedelta(days=90)

_STORED = ("post_time", "zone", "reached", "paused", "thread", "role_id", "posts_from", "left_at")


def _assigned(
    before: Mapping[str, int], channel_id: int, levels: Collection[str] | None, railz: bool | None
) -> dict[str, int]:
    """`levels` become the channel's own. Without them, only a new channel moves anything."""
    if levels is not None:
        after = {n: at for n, at in before.items() if at != channel_id or n == RAILZ}
        after |= dict.fromkeys(levels, channel_id)
    elif channel_id in before.values() or (before and railz):
        after = dict(before)
    else:
        after = dict.fromkeys(before or Level, channel_id)
    if railz is not None:
        after = {n: at for n, at in after.items() if n != RAILZ}
    return after | ({RAILZ: channel_id} if railz else {})


def _started(setup: Setup, now: datetime) -> Setup:
    """If today's time is still to come, the first post waits for it."""
    return replace(setup, paused=False, posts_from=schedule_of(setup).calendar_date(now))


def _check_is_set_up(setup: Setup) -> Setup:
    if not setup.channels:
        raise RefusedError("There is no daily post here. Start one with /railtracks-admin setup.")
    return setup


class Setups:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def of(self, server_id: int) -> Setup:
        async with self._database.read() as db:
            return await setups.get(db, server_id)

    async def latest_posts(self, server_id: int) -> list[Post]:
        """The newest first."""
        async with self._database.read() as db:
            return await posts.latest(db, server_id, 7 * len(POSTABLE))

    async def set_up(
        self,
        server_id: int,
        channel_id: int,
        *,
        levels: Collection[str] | None = None,
        post_time: time | None = None,
        zone: str | None = None,
        railz: bool | None = None,
        thread: bool | None = None,
        role_id: int | None = None,
    ) -> None:
        """What is None stays as it was."""

        def choose(old: Setup, now: datetime) -> Setup:
            usual = old.post_time if old.posts_from else USUAL_TIME
            moved = schedule_of(old).moved(post_time or usual, zone or old.zone, now)
            new = replace(
                old,
                **vars(moved),
                channels=_assigned(old.channels, channel_id, levels, railz),
                thread=old.thread if thread is None else thread,
                role_id=role_id or old.role_id,
                left_at=None,
            )
            return new if old.channels and not old.paused else _started(new, now)

        await self._change(server_id, choose)

    async def pause(self, server_id: int) -> None:
        await self._change(server_id, lambda old, _: replace(_check_is_set_up(old), paused=True))

    async def resume(self, server_id: int) -> None:
        """Also gives today's failed posts another try."""

        def resumed(old: Setup, now: datetime) -> Setup:
            return _started(old, now) if _check_is_set_up(old).paused else old

        await self._change(server_id, resumed)

    async def stop(self, server_id: int) -> None:
        """The server keeps its day and its leaderboards."""
        await self._change(server_id, lambda old, _: replace(_check_is_set_up(old), channels={}))

    async def stop_pinging(self, server_id: int) -> None:
        await self._change(server_id, lambda old, _: replace(old, role_id=None))

    async def set_removed(self, server_id: int, user_id: int, removed: bool) -> None:
        """Off the server's leaderboards and recaps, or back on with all their points."""
        async with self._database.write_once() as db:
            if not await players.set_removed(db, server_id, user_id, removed):
                raise RefusedError("That member has not played in this server.")

    async def note_presence(self, server_id: int, present: bool) -> None:
        async with self._database.write() as db:
            since = (await setups.hold(db, server_id)).left_at or self._clock()
            await setups.change(db, server_id, left_at=None if present else since)

    async def reconcile(self, shards: Shards, present: Collection[int]) -> None:
        """Catches up with servers that removed the bot, or took it back, while it was down."""
        async with self._database.read() as db:
            known = await setups.presence(db, shards)
        for server_id, thought_present in known.items():
            if thought_present != (server_id in present):
                await self.note_presence(server_id, not thought_present)

    async def sweep(self) -> int:
        """Erases servers that removed the bot long enough ago, and says how many."""
        now = self._clock()
        async with self._database.write_once() as db:
            await posts.drop_before(db, (now - POSTS_KEPT).date())
            server_ids = await setups.left_before(db, now - PURGE_AFTER)
        for server_id in server_ids:
            async with self._database.write() as db:
                await setups.erase(db, server_id)
        return len(server_ids)

    async def _change(self, server_id: int, change: Callable[[Setup, datetime], Setup]) -> None:
        now = self._clock()
        async with self._database.write() as db:
            new = replace(change(await setups.hold(db, server_id), now), gone=frozenset())
            await setups.change(db, server_id, **{name: getattr(new, name) for name in _STORED})
            await setups.put_channels(db, server_id, new.channels)
            await _reopen_today(db, new, now)
            await plan(db, new, now)


async def _reopen_today(db: Connection, setup: Setup, now: datetime) -> None:
    for post in await posts.of_day(db, setup.server_id, schedule_of(setup).date_at(now)):
        if post.message_id:
            continue
        if post.unsure_since is None and not is_wanted(post, setup):
            await posts.drop(db, post)
        else:
            await posts.change(db, post, try_at=now)
