"""Who is playing, where, and how they like their board."""

from dataclasses import dataclass, replace
from typing import Any

from railtracks_bot.store import games, players, servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.players import Settings

from .schedule.days import OUTSIDE, Clock, Schedule
from .scoring.standings import add_scores, ranking_servers


@dataclass(frozen=True)
class Visitor:
    user_id: int
    server_id: int = OUTSIDE
    name: str | None = None
    """As shown in that server. None where the front end cannot know: then no visit is recorded."""


class Players:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def settings(self, user_id: int) -> Settings:
        async with self._database.read() as db:
            return await players.settings(db, user_id)

    async def choose(self, user_id: int, **changes: Any) -> Settings:
        async with self._database.write() as db:
            await players.hold(db, user_id)
            chosen = replace(await players.settings(db, user_id), **changes)
            await players.save_settings(db, user_id, chosen)
        return chosen

    async def is_new(self, user_id: int) -> bool:
        async with self._database.read() as db:
            return not await games.any_finished(db, user_id)

    async def visit(self, visitor: Visitor) -> None:
        """Records that the player uses the bot here. What they solved today comes with them."""
        user_id, server_id = visitor.user_id, visitor.server_id
        async with self._database.read() as db:
            if visitor.name in (None, await players.name_in(db, server_id, user_id)):
                return
        async with self._database.write() as db:
            await players.hold(db, user_id)
            first_visit = await players.name_in(db, server_id, user_id) is None
            await players.save_member(db, server_id, user_id, visitor.name or "")
            if not first_visit:
                return
            schedule = Schedule(*await servers.day_of(db, server_id))
            today = schedule.date_at(self._clock())
            by_clock = {server_id: replace(schedule, reached=None)}  # `reached` is not of that time
            for day, level, record in await games.dailies(db, user_id, today, today):
                if here := ranking_servers(record, day, by_clock):
                    await add_scores(db, record, day, level, here)
                    await games.mark_ranked(db, record)
