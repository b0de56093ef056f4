"""A clock that does not believe impossible dates, and the undoing of those already stored."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from railtracks_bot.store.backend import wrong_dates
from railtracks_bot.store.database import Database

from .days import DAY, FIRST_DAY, Clock, latest_date, system_clock

TOLERANCE = timedelta(minutes=5)

_SLACK = timedelta(hours=1)
"""No retry is due further ahead than this."""
_NO_BOT_BEFORE = datetime.combine(FIRST_DAY - DAY, datetime.min.time(), UTC)

log = logging.getLogger(__name__)


class GuardedClock:
    """The machine's time while that agrees with Discord's, and otherwise Discord's, run on.

    So a jump is believed only once Discord confirms it, as it will after the machine has slept.
    """

    def __init__(
        self, machine: Clock = system_clock, seconds: Callable[[], float] = time.monotonic
    ) -> None:
        self._machine, self._seconds = machine, seconds
        self.confirm(machine())

    def __call__(self) -> datetime:
        shown = self._machine()
        expected = self._confirmed + timedelta(seconds=self._seconds() - self._confirmed_at)
        return shown if abs(shown - expected) <= TOLERANCE else expected

    def confirm(self, right_time: datetime) -> None:
        self._confirmed, self._confirmed_at = right_time, self._seconds()

    @property
    def error(self) -> timedelta | None:
        """How far the machine is ahead, unless it is right."""
        error = self._machine() - self()
        return error if abs(error) > TOLERANCE else None


async def undo_wrong_dates(database: Database, now: datetime) -> bool:
    """Mends what a wrong clock has left. `now` must be certain. True if there was anything."""
    if now < _NO_BOT_BEFORE:
        return False
    latest = now + _SLACK
    async with database.write() as db:
        mended = await wrong_dates.mend(db, _NO_BOT_BEFORE, now, latest, latest_date(latest))
    if mended:
        log.warning("Mended %d records that a wrong clock had given impossible dates", mended)
    return mended > 0
