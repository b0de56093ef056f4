"""Who is playing, in which servers, and how they like their board."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from railtracks_bot.store import choices, games, members, players, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.settings import Settings
from railtracks_engine.messages import Text, tr

from .choices import apply_to_newcomer, record_hiding, record_removal
from .journal import copy_to_journal
from .keys import Keys
from .schedule.days import DAY, OUTSIDE, Clock, Days, Schedule, dates, latest_date
from .scoring.ranking import rank


@dataclass(frozen=True)
class Visitor:
    user_id: int
    server_id: int = OUTSIDE
    name: str | None = None
    """As shown in that server. None where the front end cannot know: then no visit is recorded."""


@dataclass(frozen=True)
class Players:
    database: Database
    clock: Clock
    keys: Keys
    days: Days

    async def settings(self, user_id: int) -> Settings:
        async with self.database.read() as db:
            return await players.settings(db, user_id)

    async def choose(self, user_id: int, **changes: Any) -> Settings:
        async with self.database.write() as db:
            await players.lock(db, user_id)
            old = await players.settings(db, user_id)
            chosen = replace(old, **changes)
            await players.save_settings(db, user_id, chosen)
            if chosen.hidden == old.hidden:
                return chosen
            made = await record_hiding(db, self.keys, user_id, self.clock(), hidden=chosen.hidden)
        await copy_to_journal(self.database, self.keys, [made])
        return chosen

    async def is_new(self, user_id: int) -> bool:
        """Whether they have yet to open any game."""
        async with self.database.read() as db:
            return not await games.has_played(db, user_id)

    async def lessons_done(self, user_id: int) -> set[str]:
        async with self.database.read() as db:
            return await games.lessons_done(db, user_id)

    async def server_of(self, visitor: Visitor) -> int:
        """The server whose day holds for them: this one or, outside, the last they played in."""
        if visitor.server_id != OUTSIDE:
            return visitor.server_id
        async with self.database.read() as db:
            return await players.home_of(db, visitor.user_id) or OUTSIDE

    async def schedule(self, visitor: Visitor) -> Schedule:
        return await self.days.schedule(await self.server_of(visitor))

    async def today(self, visitor: Visitor) -> date:
        return await self.days.today(await self.server_of(visitor))

    async def visit(self, visitor: Visitor) -> None:
        """Records that the player uses the bot here, and under what name."""
        user_id, server_id = visitor.user_id, visitor.server_id
        if visitor.name is None:
            return
        async with self.database.read() as db:
            known = await members.member(db, server_id, user_id)
        if known and known.name == visitor.name:
            return
        async with self.database.write() as db:
            await players.lock(db, user_id)
            before = (await members.memberships(db, user_id)).keys()
            await members.save_member(db, server_id, user_id, visitor.name)
            if server_id not in before:
                await apply_to_newcomer(db, self.keys, server_id, user_id, self.clock())
            if server_id not in {*before, OUTSIDE}:
                await self._first_visit(db, user_id, server_id, from_outside=before == {OUTSIDE})

    async def name_in(self, server_id: int, user_id: int) -> str:
        async with self.database.read() as db:
            member = await members.member(db, server_id, user_id)
        return member.name if member else ""

    async def why_unlisted(self, visitor: Visitor) -> Text | None:
        """Why the visitor is on none of this server's leaderboards, whatever they solve."""
        async with self.database.read() as db:
            member = await members.member(db, visitor.server_id, visitor.user_id)
        hidden = (await self.settings(visitor.user_id)).hidden
        if member and member.removed:
            return tr("An admin has taken you off this server's leaderboards.")
        return tr("You are hidden from leaderboards: see /railtracks settings.") if hidden else None

    async def set_removed(self, server_id: int, user_id: int, removed: bool) -> bool:
        """Off the server's leaderboards, or back on with their points. False if so already."""
        async with self.database.write() as db:
            now = self.clock()
            made = await record_removal(db, self.keys, server_id, user_id, now, removed=removed)
        if made:
            await copy_to_journal(self.database, self.keys, [made])
        return made is not None

    async def removed_in(self, server_id: int) -> tuple[dict[int, str], int]:
        """The names of removed members by id, and how many more have since been forgotten."""
        async with self.database.read() as db:
            names = await members.removed_names(db, server_id)
            return names, await choices.count_removals(db, server_id) - len(names)

    async def _first_visit(
        self, db: Connection, user_id: int, server_id: int, *, from_outside: bool
    ) -> None:
        """Ranks the solves whose dates are still open in this server."""
        now, schedule = self.clock(), Schedule.of(await servers.get(db, server_id))
        first = schedule.first_open(now)
        for day, name, game in await games.dailies(db, user_id, first, latest_date(now)):
            await rank(db, game, day, name, {server_id: schedule})
        if from_outside:  # their date was UTC's until now, and may have jumped
            await players.excuse(db, server_id, dates(now.date(), first - DAY), user_id)
