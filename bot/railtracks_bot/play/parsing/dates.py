"""Dates as people type them. What could mean two dates is never guessed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice, pairwise

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, number_of
from railtracks_engine.messages import ENGLISH, Language, tr

from .date_words import (
    AGO,
    COUNTS,
    DATE_WORDS,
    DAYS_AGO,
    FILLER,
    LAST,
    MONTHS,
    NUMBER,
    ORDINAL,
    UNITS,
    WEEKDAYS,
    in_english,
    index_of,
    own_names,
)
from .words import LEVEL_NAMES, LEVEL_WORDS, MAX_TEXT, folded

_TICK = "✓"
"""In the bot's own labels, what follows it says what was solved and asks for nothing."""


def split_level(text: str, language: Language = ENGLISH) -> tuple[str, str | None]:
    """The text without its level, and that level. Text that names two is left as it is."""
    asked, tick, solved = text.partition(_TICK)
    parts = re.split(r"([^\W\d_]+!?)", asked) if len(text) <= MAX_TEXT else []
    words = (LEVEL_NAMES.in_english(folded(part), language) for part in parts)
    levels = [LEVEL_WORDS.get(word.rstrip("!")) for word in words]
    named = set(filter(None, levels))
    if len(named) != 1:
        return text, None
    rest = "".join(part for part, level in zip(parts, levels, strict=True) if not level)
    return " ".join(f"{rest}{tick}{solved}".split()).strip(" ,·:"), named.pop()


def read_dates(text: str, today: date, language: Language = ENGLISH) -> list[date]:
    """The dates that `text` can mean. Without a year, a date is the latest one past."""
    typed = _typed(text, language)
    found = _meant([typed], today) or _meant(in_english(typed, language), today)
    if not found:
        raise RefusedError(
            tr("I could not read that date. Try yesterday, 24 Dec, 2026-12-24 or a puzzle number.")
        )
    return sorted({day for day in found if FIRST_DAY <= day <= today} or {min(found)})


def read_coming_dates(text: str, today: date, language: Language = ENGLISH) -> list[date]:
    """Reads a weekday or 24 Dec as the coming ones, the soonest first. Empty if it is unclear."""
    typed = _typed(text, language)

    def as_of(day: date) -> set[date]:
        return _meant([typed], day) or _meant(in_english(typed, language), day)

    if len(found := as_of(today)) > 1:
        return []
    if as_of(today + DAY) == {day + DAY for day in found}:  # It counts from today, like "tomorrow".
        return sorted(found)
    # The others are read as the latest one past, so they are read as of later days.
    later = {day for ahead in (1, 7, 8, 31, 364) for day in as_of(today + ahead * DAY)}
    return sorted({day for day in found | later if day >= today} or found)


def suggest_dates(text: str, today: date, limit: int, language: Language = ENGLISH) -> list[date]:
    """Days of the archive: what `text` means as it stands, then what it may be the start of."""
    if len(text) > MAX_TEXT:
        return []
    meant: list[date] = []
    with suppress(RefusedError):
        meant = [day for day in read_dates(text, today, language) if FIRST_DAY <= day <= today]
    begun = _completions(_typed(text, language), today, language)
    others = (day for day in begun if day not in meant)
    return list(islice(chain(meant, others), limit))


def _typed(text: str, language: Language) -> str:
    return folded(split_level(text, language)[0].partition(_TICK)[0])


def _meant(spellings: Iterable[str], today: date) -> set[date]:
    found: set[date] = set()
    for typed in spellings:
        with suppress(OverflowError, ValueError):
            found |= _readings(typed, today)
    return found


def _tokens(typed: str) -> list[str]:
    return [word for word in re.findall(r"[0-9]+|[^\W\d]+|#", typed) if word not in FILLER]


def _completions(typed: str, today: date, language: Language) -> Iterator[date]:
    if typed.startswith("-"):
        return
    own, typed = own_names(language), DATE_WORDS.in_english(typed, language)
    starts = [word for word in re.findall(r"#?[0-9]+|[^\W\d]+", typed) if word not in FILLER]
    starts = [word for word in starts if word not in ORDINAL or starts == ["th"]]
    starts = [word for word in starts if not _starts_only_a_level(word, own)]
    is_iso = re.fullmatch(r"[0-9]{4}-[0-9-]*", typed)
    phrases = {days: phrase for phrase, days in reversed(DAYS_AGO.items())}
    for ago in range(int(number_of(today))):
        day = today - ago * DAY
        if is_iso:
            fits = day.isoformat().startswith(typed)
        else:
            names = [WEEKDAYS[day.weekday()], MONTHS[day.month - 1], f"#{number_of(day)}"]
            names += [str(day.day), phrases.get(ago, ""), *([LAST] if ago else [])]
            names += [word for name in names for word in own.get(name, ())]
            if len(starts) == 1:
                names.append(str(number_of(day)))
            fits = all(
                start == str(day.year) or any(name.startswith(start) for name in names)
                for start in starts
            )
        if fits:
            yield day


def _starts_only_a_level(word: str, own: dict[str, set[str]]) -> bool:
    return {
        name in LEVEL_WORDS
        for name in (*MONTHS, *WEEKDAYS, *LEVEL_WORDS)
        if any(spelling.startswith(word) for spelling in (name, *own.get(name, ())))
    } == {True}


def _readings(typed: str, today: date) -> set[date]:
    if signed := re.fullmatch(r"([+-]) ?([0-9]+) ?([a-z]*)", typed):
        unit = UNITS.get(signed[3] or "day")
        return {today + int(signed[1] + signed[2]) * unit * DAY} if unit else set()
    tokens = _tokens(typed)
    for at, (mark, digits) in enumerate(pairwise(tokens)):
        if mark in NUMBER and digits.isdecimal():
            numbered = _numbered(digits)
            rest = tokens[:at] + tokens[at + 2 :]
            # A title gives both the number and the date. If they differ, both are offered.
            dated = _dated(rest, today) if rest else set()
            return dated | {numbered} if dated and numbered not in dated else {numbered}
    return _dated(tokens, today)


def _dated(tokens: list[str], today: date) -> set[date]:
    numbers = [token for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token.isdecimal() and token not in ORDINAL]
    # Other languages say "ago two days" and "Monday last".
    words.sort(key=lambda word: (word in AGO) - (word == LAST))
    if not numbers:
        return _in_words(words, today)
    weekday = next(filter(None, (index_of(word, WEEKDAYS) for word in words)), None)
    words = [word for word in words if word != LAST and not index_of(word, WEEKDAYS)]
    match words, numbers:
        case [unit, ago], [count] if unit in UNITS and ago in AGO:
            return {today - int(count) * UNITS[unit] * DAY}
        case [], [day] if weekday or (ORDINAL & set(tokens) and int(day) <= 31):
            return _day_of_month(int(day), weekday, today)
        case [], [digits] if len(digits) == 8:
            return {date.fromisoformat(digits)}
        case [] | ["day"], [number]:
            return {_numbered(number)}
        case [word], [year, day] if len(year) == 4 and (month := index_of(word, MONTHS)):
            return _dates([year], month, int(day), today)
        case [word], [day, *years] if month := index_of(word, MONTHS):
            return _dates(years, month, int(day), today)
        case [], [year, first, second] if len(year) == 4:
            return _dates([year], int(first), int(second), today)
        case [], [first, second, *years]:
            one, other = int(first), int(second)
            both = _dates(years, one, other, today) | _dates(years, other, one, today)
            return {day for day in both if day.isoweekday() == weekday} or both
    return set()


def _in_words(words: list[str], today: date) -> set[date]:
    if (days := DAYS_AGO.get(" ".join(words))) is not None:
        return {today - days * DAY}
    match words:
        case [count, unit, ago] if count in COUNTS and unit in UNITS and ago in AGO:
            return {today - COUNTS[count] * UNITS[unit] * DAY}
        case [*before, word] if before in ([], [LAST]) and (weekday := index_of(word, WEEKDAYS)):
            return {today - ((today.isoweekday() - weekday) % 7 or 7) * DAY}
    return set()


def _numbered(digits: str) -> date:
    return FIRST_DAY + (int(digits) - 1) * DAY


def _day_of_month(day: int, weekday: int | None, today: date) -> set[date]:
    """The latest. Any day of the month falls on any weekday within two years."""
    past = (today - ago * DAY for ago in range(2 * 366))
    fitting = (each for each in past if each.day == day and weekday in (None, each.isoweekday()))
    return set(islice(fitting, 1))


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
