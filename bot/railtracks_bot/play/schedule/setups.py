"""What an admin decides for a server, and what happens to its data when the bot is removed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store import leagues, notes, players, posts, public_messages, races, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup, Shards
from railtracks_engine.messages import tr

from .days import Clock, Schedule
from .posts import Problem, is_wanted, plan

USUAL_TIME = time(9)
PURGE_AFTER = timedelta(days=30)
POSTS_KEPT = timedelta(days=90)

_SHOWN_ON_POSTS = ("language", "sprint", "role_id", "league")
_UNSENT = dict.fromkeys(("message_id", "sent_at", "problem", "unsure_since"))


def _assigned(
    before: Mapping[str, int],
    channel_id: int,
    levels: Collection[str] | None,
    extras: Mapping[str, bool],
) -> dict[str, int]:
    """The channel of each daily, after a `setup` that names `channel_id`.

    `levels` replace that channel's. Without them, a channel that is not in use yet takes the whole
    post, unless it is named only to be given one of the `extras`.
    """
    if levels is not None:
        after = {name: at for name, at in before.items() if at != channel_id or name not in LEVELS}
        after |= dict.fromkeys(levels, channel_id)
    elif channel_id in before.values() or (before and any(extras.values())):
        after = dict(before)
    else:
        after = dict.fromkeys(before or LEVELS, channel_id)
    kept = {name: at for name, at in after.items() if name not in extras}
    return kept | {name: channel_id for name, wanted in extras.items() if wanted}


def _started(setup: Setup, now: datetime) -> Setup:
    """If today's time is still to come, the first post waits for it."""
    return replace(setup, paused=False, posts_from=Schedule.of(setup).calendar_date(now))


def _check_is_set_up(setup: Setup) -> Setup:
    if not setup.channels:
        raise RefusedError(
            tr("There is no daily post here. Start one with /railtracks-admin setup.")
        )
    return setup


class Setups:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def of(self, server_id: int) -> Setup:
        async with self._database.read() as db:
            return await servers.get(db, server_id)

    async def latest_posts(self, server_id: int) -> list[Post]:
        """The newest first."""
        async with self._database.read() as db:
            return await posts.latest(db, server_id, 7 * len(DAILIES))

    async def set_up(
        self,
        server_id: int,
        channel_id: int,
        *,
        levels: Collection[str] | None = None,
        post_time: time | None = None,
        zone: str | None = None,
        extras: Mapping[str, bool] | None = None,
        **options: object,
    ) -> None:
        """What is None stays as it was, and so does a pause.

        `extras` adds or drops dailies other than the levels. `options` are fields of `Setup`.
        """

        def choose(old: Setup, now: datetime) -> Setup:
            usual = old.post_time if old.posts_from else USUAL_TIME
            moved = Schedule.of(old).moved(post_time or usual, zone or old.zone, now)
            chosen: dict[str, Any] = {k: v for k, v in options.items() if v is not None}
            channels = _assigned(old.channels, channel_id, levels, extras or {})
            new = replace(moved.applied_to(old), **chosen, channels=channels, left_at=None)
            return new if old.channels else _started(new, now)

        await self._change(server_id, choose)

    async def pause(self, server_id: int) -> None:
        await self._change(server_id, lambda old, _: replace(_check_is_set_up(old), paused=True))

    async def resume(self, server_id: int) -> None:
        """Also gives today's failed posts another try."""

        def resumed(old: Setup, now: datetime) -> Setup:
            return _started(old, now) if _check_is_set_up(old).paused else old

        await self._change(server_id, resumed)

    async def todays_posts(self, server_id: int) -> list[Post]:
        setup = _check_is_set_up(await self.of(server_id))
        if setup.paused:
            raise RefusedError(tr("The daily post is paused. Use /railtracks-admin resume first."))
        async with self._database.read() as db:
            found = await posts.of_day(db, server_id, Schedule.of(setup).date_at(self._clock()))
        if not found:
            raise RefusedError(
                tr("Nothing has been posted today. /railtracks-admin status says when.")
            )
        return found

    async def repost(self, server_id: int) -> bool:
        """Owes again those of today's posts that failed or were deleted. False if none did."""
        missing = [
            post
            for post in await self.todays_posts(server_id)
            if post.problem == Problem.DELETED or not post.message_id
        ]
        # One in doubt is among these, since the admin has looked for it.
        repeats = [post for post in missing if post.problem in (Problem.DELETED, Problem.UNSURE)]
        async with self._database.write() as db:
            setup = await servers.lock(db, server_id)
            for post in repeats:
                await posts.change(db, post, reposts=post.reposts + 1, **_UNSENT)
            await _apply(db, setup, setup, self._clock())
            if repeats:  # those whose channel has changed are new rows, and must not ping either
                for post in await posts.of_day(db, server_id, repeats[0].day):
                    if not (post.attempts or post.reposts):
                        await posts.change(db, post, reposts=1)
        return bool(missing)

    async def stop(self, server_id: int) -> None:
        """The server keeps its day and its leaderboards."""
        await self._change(server_id, lambda old, _: replace(_check_is_set_up(old), channels={}))

    async def stop_pinging(self, server_id: int) -> None:
        await self._change(server_id, lambda old, _: replace(old, role_id=None))

    async def stop_crowning(self, server_id: int) -> None:
        await self._change(server_id, lambda old, _: replace(old, champion_role_id=None))

    async def take_greeting(self, server_id: int) -> bool:
        """True only the first time, and only for a server that has not been set up."""
        async with self._database.write() as db:
            setup = await servers.lock(db, server_id)
            await servers.change(db, server_id, greeted=True)
        return not (setup.greeted or setup.channels)

    async def note_presence(self, server_id: int, present: bool) -> None:
        async with self._database.write() as db:
            since = (await servers.lock(db, server_id)).left_at or self._clock()
            await servers.change(db, server_id, left_at=None if present else since)

    async def reconcile(self, shards: Shards, present: Collection[int]) -> None:
        """Catches up with servers that removed the bot, or took it back, while it was down."""
        async with self._database.read() as db:
            known = await servers.presence(db, shards)
        for server_id, thought_present in known.items():
            if thought_present != (server_id in present):
                await self.note_presence(server_id, not thought_present)

    async def sweep(self) -> int:
        """Erases servers that removed the bot long enough ago, and says how many."""
        now = self._clock()
        async with self._database.write_once() as db:
            await posts.drop_before(db, (now - POSTS_KEPT).date())
            server_ids = await servers.left_before(db, now - PURGE_AFTER)
        for server_id in server_ids:
            async with self._database.write() as db:
                await servers.erase(db, server_id)
        return len(server_ids)

    async def _change(self, server_id: int, change: Callable[[Setup, datetime], Setup]) -> None:
        now = self._clock()
        async with self._database.write() as db:
            old = await servers.lock(db, server_id)
            await _apply(db, old, change(old, now), now)


async def _apply(db: Connection, old: Setup, new: Setup, now: datetime) -> None:
    """Saves the new settings, and gives today's unsent posts another try under them."""
    new = replace(new, gone=frozenset())
    if (new.post_time, new.zone) != (old.post_time, old.zone):
        new = await _protect_streaks(db, old, new, now)
        await races.extend_sprints(db, new.server_id, Schedule.of(new).end_of)
    await servers.save(db, new)
    if new.league != old.league:
        await leagues.drop(db, new.server_id)
    await leagues.make_due(db, [new.server_id], now)
    if any(getattr(new, name) != getattr(old, name) for name in _SHOWN_ON_POSTS):
        await posts.ask_refresh(db, [new.server_id], Schedule.of(new).date_at(now), now)
    if new.language != old.language:
        await public_messages.ask_refresh_in(db, [new.server_id], now)
    await _reopen_today(db, new, now)
    await plan(db, new, now)


async def _protect_streaks(db: Connection, old: Setup, new: Setup, now: datetime) -> Setup:
    before = Schedule.of(old)
    # Which dates an outage fell on depends on the schedule, so those are written down too.
    days = before.lost_to(await notes.all_outages(db))
    days.update(before.cut_short_by(Schedule.of(new), now))
    await players.excuse(db, new.server_id, days)
    return replace(new, excused=sorted({*(old.excused or ()), *map(str, days)}))


async def _reopen_today(db: Connection, setup: Setup, now: datetime) -> None:
    for post in await posts.of_day(db, setup.server_id, Schedule.of(setup).date_at(now)):
        if post.message_id:
            continue
        if post.unsure_since is None and not is_wanted(post, setup):
            await posts.drop(db, post)
        else:
            await posts.change(db, post, try_at=now)
