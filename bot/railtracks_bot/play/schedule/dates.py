"""Dates as people type them. What could mean two dates is never guessed."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

from railtracks_bot.play.errors import RefusedError

from .days import DAY, FIRST_DAY

MAX_TEXT = 60

# Not from `calendar`, whose names follow the host's locale.
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_FILLER = {"st", "nd", "rd", "th", "of", "the", "on", "no", "puzzle", "number", "last"}
_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}


def read_dates(text: str, today: date) -> list[date]:
    """The one or two dates that `text` can mean. Without a year, a date is the latest one past."""
    found = set()
    if len(text) <= MAX_TEXT:
        tokens = re.findall(r"[0-9]+|[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())
        with suppress(OverflowError, ValueError):
            found = _readings([token for token in tokens if token not in _FILLER], today)
    if not found:
        raise RefusedError(
            "I could not read that date. Try yesterday, 24 Dec, 2026-12-24 or a puzzle number."
        )
    return sorted({day for day in found if FIRST_DAY <= day <= today} or {min(found)})


def _readings(tokens: list[str], today: date) -> set[date]:
    numbers = [token for token in tokens if token.isdigit()]
    words = [token for token in tokens if not token.isdigit()]
    if numbers:
        words = [word for word in words if _index(word, _WEEKDAYS) is None]
    match words, numbers:
        case [word], [] if word in _AGO:
            return {today - _AGO[word] * DAY}
        case [word], [] if weekday := _index(word, _WEEKDAYS):
            return {today - ((today.isoweekday() - weekday) % 7 or 7) * DAY}
        case ["day" | "days", "ago"], [count]:
            return {today - int(count) * DAY}
        case [], [digits] if len(digits) == 8:
            return {date.fromisoformat(digits)}
        case [], [number]:
            return {FIRST_DAY + (int(number) - 1) * DAY}
        case [word], [year, day] if len(year) == 4 and (month := _index(word, _MONTHS)):
            return _dates([year], month, int(day), today)
        case [word], [day, *years] if month := _index(word, _MONTHS):
            return _dates(years, month, int(day), today)
        case [], [year, first, second] if len(year) == 4:
            return _dates([year], int(first), int(second), today)
        case [], [first, second, *years]:
            one, other = int(first), int(second)
            return _dates(years, one, other, today) | _dates(years, other, one, today)
    return set()


def _index(word: str, names: str) -> int | None:
    """From 1. Three letters are enough."""
    found = (n for n, name in enumerate(names.split(), 1) if name.startswith(word))
    return next(found, None) if len(word) >= 3 else None


def _dates(years: list[str], month: int, day: int, today: date) -> set[date]:
    if len(years) > 1:
        return set()
    if years:
        year = int(years[0]) + (2000 if len(years[0]) <= 2 else 0)
    else:
        to_come = (month, day) > (today.month, today.day)
        year = max(today.year - to_come, FIRST_DAY.year)
    try:
        return {date(year, month, day)}
    except ValueError:
        return set()
