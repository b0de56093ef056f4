"""A clock that does not believe impossible dates, and the undoing of those already stored."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from railtracks_bot import alerts
from railtracks_bot.store.backend import wrong_dates
from railtracks_bot.store.database import Database

from .days import DAY, FIRST_DAY, Clock, latest_date, system_clock

TOLERANCE = timedelta(minutes=5)

_ALERT = "the clock"
_SLACK = timedelta(hours=1)

log = logging.getLogger(__name__)


class GuardedClock:
    """The machine's time while that is believable, and otherwise the last good time, run on.

    A jump is believed only once Discord agrees, as it will after the machine has slept.
    """

    def __init__(
        self, machine: Clock = system_clock, seconds: Callable[[], float] = time.monotonic
    ) -> None:
        self._machine, self._seconds = machine, seconds
        self._good = machine(), seconds()
        self.is_confirmed = False
        """Whether Discord has told the time since the start, and since the machine's last jump."""
        self._error = timedelta(0)

    def __call__(self) -> datetime:
        shown, seconds = self._machine(), self._seconds()
        expected = self._good[0] + timedelta(seconds=seconds - self._good[1])
        error = shown - expected
        if abs(error - self._error) > TOLERANCE:
            self.is_confirmed = False
            self._note(error)
        if abs(error) > TOLERANCE:
            return expected
        self._good = shown, seconds
        if self._error:
            self._note(error)
        return shown

    def confirm(self, discords_time: datetime) -> None:
        self._good, self.is_confirmed = (discords_time, self._seconds()), True
        self._note(self._machine() - discords_time)

    def _note(self, error: timedelta) -> None:
        self._error = error if abs(error) > TOLERANCE else timedelta(0)
        if not self._error:
            alerts.clear(_ALERT)
            return
        size, direction = _in_words(abs(error)), "ahead" if error > TOLERANCE else "behind"
        alerts.report(
            _ALERT,
            f"This machine's clock is {size} {direction}. The bot ignores it and keeps to "
            "Discord's time. Set the clock right.",
        )


def _in_words(length: timedelta) -> str:
    if length >= 2 * DAY:
        return f"{round(length / DAY):,} days"
    minutes = round(length.total_seconds() / 60)
    return f"{round(minutes / 60)} hours" if minutes >= 120 else f"{minutes} minutes"


async def undo_wrong_dates(database: Database, now: datetime) -> bool:
    """Mends what a wrong clock has left. `now` must be certain. True if there was anything."""
    bounds = wrong_dates.Bounds(
        earliest=datetime.combine(FIRST_DAY - DAY, datetime.min.time(), UTC),
        now=now,
        latest=now + _SLACK,
        last_day=latest_date(now + _SLACK),
    )
    if now < bounds.earliest:
        return False
    async with database.write() as db:
        mended = await wrong_dates.mend(db, bounds)
    if mended:
        log.warning("Mended %d records that a wrong clock had given impossible dates", mended)
    return mended > 0
