"""When the bot was down. Streaks and ratings both forgive what an outage cost a player."""

from datetime import datetime, timedelta
from typing import NamedTuple

from railtracks_bot.store import notes
from railtracks_bot.store.database import Connection, Database

from .schedule.days import Clock

BEAT = timedelta(seconds=20)
"""How often `Uptime.heartbeat` is to be called."""

_SILENCE = 3 * BEAT
_HEARTBEAT = "heartbeat"


class Outage(NamedTuple):
    began_at: datetime
    """The last heartbeat before it. The bot went down within one `BEAT` of this."""
    ended_at: datetime

    def interrupts(self, started_at: datetime, finished_at: datetime) -> bool:
        """Whether a clock that ran between those moments ran while the bot was down."""
        surely_down_at = min(self.began_at + BEAT, self.ended_at)
        return started_at < self.ended_at and finished_at >= surely_down_at


class Uptime:
    """An outage is a silence between heartbeats, or any restart or lost connection at all."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._is_up = False

    async def heartbeat(self, *, connected: bool = True) -> None:
        """Records that players can reach the bot, and the outage that this ends, if any."""
        if not connected:
            self._is_up = False
            return
        async with self._database.write() as db:
            if outage := await self._ongoing(db):
                await notes.add_outage(db, *outage)
            await notes.put(db, _HEARTBEAT, self._clock().isoformat())
        self._is_up = True

    async def outages(self, db: Connection) -> list[Outage]:
        """Includes one that no heartbeat has ended yet, as just after a start."""
        ongoing = await self._ongoing(db)
        stored = [Outage(*each) for each in await notes.all_outages(db)]
        return [*stored, ongoing] if ongoing else stored

    async def _ongoing(self, db: Connection) -> Outage | None:
        if (last := await notes.get(db, _HEARTBEAT)) is None:
            return None
        gap = Outage(datetime.fromisoformat(last), self._clock())
        allowed = _SILENCE if self._is_up else timedelta()
        return gap if gap.ended_at - gap.began_at > allowed else None
