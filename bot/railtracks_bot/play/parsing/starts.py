"""A moment still to come, as people type it: a time, a day, or both in either order."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.days import DAY, Schedule
from railtracks_engine.messages import ENGLISH, Language, tr, trc

from .dates import read_coming_dates
from .times import read_time
from .words import MAX_TEXT, folded

_NOW = trc("typed as a start", "now")


def read_start(
    text: str, now: datetime, schedule: Schedule, language: Language = ENGLISH
) -> datetime | None:
    """In the server's time zone, or None for now. A day alone means its posting time."""
    words = folded(text).replace(",", " ").split() if len(text) <= MAX_TEXT else []
    if " ".join(words) in ("now", folded(language.say(_NOW))):
        return None
    words = [word for word in words if word not in ("next", "this")]
    if not (moments := list(_readings(words, schedule.calendar_date(now), schedule, language))):
        raise RefusedError(
            tr("I could not read that start. Try 8pm, tomorrow 18:00 or 24 Dec 9am.")
        )
    # One that has passed is given too, so that the caller can refuse it for that reason.
    return next((each for each in moments if each >= now), moments[0])


def _readings(
    words: list[str], today: date, schedule: Schedule, language: Language
) -> Iterator[datetime]:
    for day_text, time_text in _splits(words):
        with suppress(RefusedError, OverflowError):
            at = read_time(time_text, language) if time_text else schedule.post_time
            days = (
                read_coming_dates(day_text, today, language) if day_text else [today, today + DAY]
            )
            yield from map(Schedule(at, schedule.zone).start_of, days)


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to part the words into a day and a time, the likeliest first."""
    if not words:
        return
    yield "", " ".join(words)
    yield " ".join(words), ""
    parted = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    yield from parted
    yield from ((second, first) for first, second in parted)
