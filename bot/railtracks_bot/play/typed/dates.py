"""Dates as people type them. What could mean two dates is never guessed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import chain, islice, pairwise

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, number_of
from railtracks_engine.messages import tr

from .words import LEVEL_WORDS, MAX_TEXT, folded

# Not from `calendar`, whose names follow the host's locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AGO = {"today": 0, "yesterday": 1, "yday": 1, "day before yesterday": 2, "tomorrow": -1}
_UNITS = {"d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_AGO = {"ago", "back"}
_LAST = "last"
_ORDINAL = {"the", "st", "nd", "rd", "th"}
_NUMBER = {"#", "no", "nr", "number"}
_FILLER = {"of", "on", "from", "for", "s", "puzzle", "daily", "rail", "tracks", "railtracks"}
_NAMES = (*_MONTHS, *_WEEKDAYS, *LEVEL_WORDS)

_TICK = "✓"
"""In the bot's own labels, what follows it says what was solved and asks for nothing."""


def split_level(text: str) -> tuple[str, str | None]:
    """The text without its level, and that level. Text that names two is left as it is."""
    asked, tick, solved = text.partition(_TICK)
    parts = re.split(r"([^\W\d_]+!?)", asked) if len(text) <= MAX_TEXT else []
    levels = [LEVEL_WORDS.get(folded(part).rstrip("!")) for part in parts]
    named = set(filter(None, levels))
    if len(named) != 1:
        return text, None
    rest = "".join(part for part, level in zip(parts, levels, strict=True) if not level)
    return " ".join(f"{rest}{tick}{solved}".split()).strip(" ,·:"), named.pop()


def read_dates(text: str, today: date) -> list[date]:
    """The dates that `text` can mean. Without a year, a date is the latest one past."""
    found: set[date] = set()
    with suppress(OverflowError, ValueError):
        found = _readings(_typed(text), today)
    if not found:
        raise RefusedError(
            tr("I could not read that date. Try yesterday, 24 Dec, 2026-12-24 or a puzzle number.")
        )
    return sorted({day for day in found if FIRST_DAY <= day <= today} or {min(found)})


def suggest_dates(text: str, today: date, limit: int) -> list[date]:
    """Days of the archive: what `text` means as it stands, then what it may be the start of."""
    if len(text) > MAX_TEXT:
        return []
    meant: list[date] = []
    with suppress(RefusedError):
        meant = [day for day in read_dates(text, today) if FIRST_DAY <= day <= today]
    others = (day for day in _completions(_typed(text), today) if day not in meant)
    return list(islice(chain(meant, others), limit))


def _typed(text: str) -> str:
    return folded(split_level(text)[0].partition(_TICK)[0])


def _tokens(typed: str) -> list[str]:
    return [word for word in re.findall(r"[0-9]+|[^\W\d]+|#", typed) if word not in _FILLER]


def _completions(typed: str, today: date) -> Iterator[date]:
    if typed.startswith("-"):
        return
    starts = [word for word in re.findall(r"#?[0-9]+|[^\W\d]+", typed) if word not in _FILLER]
    starts = [word for word in starts if word not in _ORDINAL or starts == ["th"]]
    starts = [word for word in starts if not _starts_only_a_level(word)]
    is_iso = re.fullmatch(r"[0-9]{4}-[0-9-]*", typed)
    phrases = {days: phrase for phrase, days in reversed(_DAYS_AGO.items())}
    for ago in range(int(number_of(today))):
        day = today - ago * DAY
        if is_iso:
            fits = day.isoformat().startswith(typed)
        else:
            names = [_WEEKDAYS[day.weekday()], _MONTHS[day.month - 1], f"#{number_of(day)}"]
            names += [str(day.day), phrases.get(ago, ""), *([_LAST] if ago else [])]
            if len(starts) == 1:
                names.append(str(number_of(day)))
            fits = all(
                start == str(day.year) or any(name.startswith(start) for name in names)
                for start in starts
            )
        if fits:
            yield day


def _starts_only_a_level(word: str) -> bool:
    return {name in LEVEL_WORDS for name in _NAMES if name.startswith(word)} == {True}


def _readings(typed: str, today: date) -> set[date]:
    if signed := re.fullmatch(r"([+-]) ?([0-9]+) ?([a-z]*)", typed):
        unit = _UNITS.get(signed[3] or "day")
        return {today + int(signed[1] + signed[2]) * unit * DAY} if unit else set()
    tokens = _tokens(typed)
    for at, (mark, digits) in enumerate(pairwise(tokens)):
        if mark in _NUMBER and digits.isdecimal():
            numbered = _numbered(digits)
            rest = tokens[:at] + tokens[at + 2 :]
            # A title gives both the number and the date. If they differ, both are offered.
            dated = _dated(rest, today) if rest else set()
            return dated | {numbered} if dated and numbered not in dated else {numbered}
    return _dated(tokens, today)


def _dated(tokens: list[str], today: date) -> set[date]:
    numbers = [token for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token.isdecimal() and token not in _ORDINAL]
    if not numbers:
        return _in_words(words, today)
    weekday = next(filter(None, (_index(word, _WEEKDAYS) for word in words)), None)
    words = [word for word in words if word != _LAST and not _index(word, _WEEKDAYS)]
    match words, numbers:
        case [unit, ago], [count] if unit in _UNITS and ago in _AGO:
            return {today - int(count) * _UNITS[unit] * DAY}
        case [], [day] if weekday or (_ORDINAL & set(tokens) and int(day) <= 31):
            return _day_of_month(int(day), weekday, today)
        case [], [digits] if len(digits) == 8:
            return {date.fromisoformat(digits)}
        case [] | ["day"], [number]:
            return {_numbered(number)}
        case [word], [year, day] if len(year) == 4 and (month := _index(word, _MONTHS)):
            return _dates([year], month, int(day), today)
        case [word], [day, *years] if month := _index(word, _MONTHS):
            return _dates(years, month, int(day), today)
        case [], [year, first, second] if len(year) == 4:
            return _dates([year], int(first), int(second), today)
        case [], [first, second, *years]:
            one, other = int(first), int(second)
            both = _dates(years, one, other, today) | _dates(years, other, one, today)
            return {day for day in both if day.isoweekday() == weekday} or both
    return set()


def _in_words(words: list[str], today: date) -> set[date]:
    if (days := _DAYS_AGO.get(" ".join(words))) is not None:
        return {today - days * DAY}
    match words:
        case [count, unit, ago] if count in _COUNTS and unit in _UNITS and ago in _AGO:
            return {today - _COUNTS[count] * _UNITS[unit] * DAY}
        case [*before, word] if before in ([], [_LAST]) and (weekday := _index(word, _WEEKDAYS)):
            return {today - ((today.isoweekday() - weekday) % 7 or 7) * DAY}
    return set()


def _numbered(digits: str) -> date:
    return FIRST_DAY + (int(digits) - 1) * DAY


def _day_of_month(day: int, weekday: int | None, today: date) -> set[date]:
    """The latest. Any day of the month falls on any weekday within two years."""
    past = (today - ago * DAY for ago in range(2 * 366))
    fitting = (each for each in past if each.day == day and weekday in (None, each.isoweekday()))
    return set(islice(fitting, 1))


def _index(word: str, names: Sequence[str]) -> int | None:
    """From 1. Three letters are enough."""
    found = (n for n, name in enumerate(names, 1) if name.startswith(word))
    return next(found, None) if len(word) >= 3 else None


def _dates(years: list[str], month: int, day: int, today: date) -> set[date]:
    if len(years) > 1:
        return set()
    if years:
        year = int(years[0]) + (2000 if len(years[0]) <= 2 else 0)
    else:
        to_come = (month, day) > (today.month, today.day)
        year = max(today.year - to_come, FIRST_DAY.year)
        if (month, day) == (2, 29):
            year -= year % 4
    try:
        return {date(year, month, day)}
    except ValueError:
        return set()
