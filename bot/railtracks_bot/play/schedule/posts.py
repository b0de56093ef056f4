"""Which daily posts are owed, and what has become of each. Sending is a front end's job.

A level is owed once for each of a server's days. What is owed is worked out from the database and
the clock alone, so a restart, a change of time or a second process cannot repeat or skip it.
"""

from dataclasses import replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.store import notes, posts, scores, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup, Shards

from .days import DAY, FIRST_DAY, Clock, Schedule, system_clock
from .outbox import BATCH, wait_after

LEASE = timedelta(seconds=10)
"""How long an attempt is left alone. Short, as the next one first looks for what this one sent."""
REFRESH_AFTER = timedelta(seconds=30)
"""A post is edited once for all the solves in this long."""
REFRESHED_FOR = timedelta(days=3)


class Problem(StrEnum):
    """Why a post, or its thread, is late or missing. The values are stored."""

    LACKING = "lacking"  # details: the permissions
    NO_ANSWER = "no-answer"
    ANSWERED = "answered"  # details: the HTTP status
    FORBIDDEN = "forbidden"
    REFUSED = "refused"  # details: Discord's error code
    LOCKED = "locked"
    CHANNEL_GONE = "channel-gone"
    UNSURE = "unsure"
    OFFLINE = "offline"
    DELETED = "deleted"
    THREAD_OWED = "thread-owed"
    NO_THREAD = "no-thread"
    NO_THREAD_PERMISSION = "no-thread-permission"

    def with_details(self, *details: object) -> str:
        return " ".join(map(str, (self, *details)))


def is_wanted(post: Post, setup: Setup) -> bool:
    """False if the server has paused, left or chosen other channels since it was planned."""
    chosen = {setup.channels.get(level) for level in post.levels.split()}
    return not setup.paused and setup.left_at is None and chosen == {post.channel_id}


async def plan(db: Connection, setup: Setup, now: datetime) -> None:
    """Writes down what the server is owed by now, and when to look again. Hold the server first."""
    if setup.paused or not setup.channels:
        await servers.change(db, setup.server_id, plan_at=None)
        return
    schedule = Schedule.of(setup)
    day = max(schedule.date_at(now), setup.posts_from or FIRST_DAY)
    planned = await posts.of_day(db, setup.server_id, day)
    owed = _owed(setup, planned)
    # A date reached under an earlier zone can be ahead of the calendar. It is due at today's time.
    ahead = day == schedule.reached and day > schedule.calendar_date(now)
    due_at = schedule.start_of(schedule.calendar_date(now) if ahead else day)
    if owed and now < due_at:
        await servers.change(db, setup.server_id, plan_at=due_at)
        return
    leads = not any(post.leads for post in planned)
    for channel_id, levels in owed.items():
        post = Post(setup.server_id, day, " ".join(levels), channel_id, leads, try_at=now)
        await posts.add(db, post)
        leads = False
    reached = day if owed else setup.reached
    await servers.change(db, setup.server_id, reached=reached, plan_at=schedule.start_of(day + DAY))


def _owed(setup: Setup, planned: list[Post]) -> dict[int, list[str]]:
    done = {level for post in planned for level in post.levels.split()}
    owed: dict[int, list[str]] = {}
    for level in DAILIES:
        if level in setup.channels.keys() - done and setup.channels[level] not in setup.gone:
            owed.setdefault(setup.channels[level], []).append(level)
    return owed


class Posts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._started_at = clock()

    async def plan_some(self, shards: Shards) -> int:
        """For how many servers. Call again until it gives 0."""
        async with self._database.read() as db:
            server_ids = await servers.to_plan(db, shards, self._clock(), BATCH)
        for server_id in server_ids:
            async with self._database.write() as db:
                await plan(db, await servers.lock(db, server_id), self._clock())
        return len(server_ids)

    async def due(self, shards: Shards) -> list[Post]:
        async with self._database.read() as db:
            return await posts.due(db, shards, self._clock(), BATCH)

    async def of_day(self, server_id: int, day: date) -> list[Post]:
        async with self._database.read() as db:
            return await posts.of_day(db, server_id, day)

    async def unrecorded_since(self, post: Post, setup: Setup, can_search: bool) -> datetime | None:
        """When an earlier process may have sent the post, leaving no record in this database.

        After a restore that is likely. After any start it is worth a look, since the host may have
        copied the file back by hand. The answer is in real time, like `Post.unsure_since`.
        """
        now, schedule = self._clock(), Schedule.of(setup)
        due_at = schedule.start_of(min(post.day, schedule.calendar_date(now)))
        doubt_until: datetime | None = self._started_at
        if not can_search:
            async with self._database.read() as db:
                doubt_until = await notes.restored_at(db)
        return system_clock() - (now - due_at) if doubt_until and due_at < doubt_until else None

    async def claim(self, post: Post) -> Post | None:
        """The post with one more attempt begun, or None if another process was first."""
        return await self._change(post, attempts=post.attempts + 1, try_at=self._clock() + LEASE)

    async def extend(self, post: Post) -> None:
        await self._change(post, try_at=self._clock() + LEASE)

    async def about_to_send(self, post: Post, moment: datetime) -> Post | None:
        return await self._change(post, unsure_since=moment)

    async def sent(
        self, post: Post, message_id: int, problem: str | None = None, *, whole: bool = True
    ) -> None:
        """Unless the message is `whole` and up to date, the outbox makes it so."""
        now = self._clock()
        done: dict[str, Any] = {"try_at": None, "unsure_since": None, "problem": problem}
        async with self._database.write() as db:
            await posts.change(db, post, message_id=message_id, sent_at=now, **done)
            if not whole:
                await posts.ask_refresh(db, [post.server_id], post.day, now)

    async def note_problem(self, post: Post, problem: str | None) -> None:
        await self._change(post, problem=problem)

    async def retry(self, post: Post, problem: str) -> None:
        try_at = self._clock() + wait_after(post.attempts)
        await self._change(post, try_at=try_at, unsure_since=post.unsure_since, problem=problem)

    async def give_up(self, post: Post, problem: str) -> None:
        await self._change(post, try_at=None, unsure_since=post.unsure_since, problem=problem)
        if problem == Problem.CHANNEL_GONE:
            async with self._database.write_once() as db:
                await servers.mark_gone(db, post.server_id, post.channel_id)

    async def withdraw(self, post: Post) -> None:
        """For one that was never sent. Its levels are owed again, wherever they now belong."""
        async with self._database.write() as db:
            await servers.lock(db, post.server_id)
            await posts.drop(db, post)
            await servers.change(db, post.server_id, plan_at=self._clock())

    async def solved(self, post: Post) -> dict[tuple[date, str], int]:
        """By date and level, for the post's day and the one before."""
        async with self._database.read() as db:
            return await scores.tallies_between(db, post.server_id, post.day - DAY, post.day)

    async def _change(self, post: Post, **values: Any) -> Post | None:
        async with self._database.write_once() as db:
            changed = await posts.change(db, post, **values)
        return replace(post, **values) if changed else None
