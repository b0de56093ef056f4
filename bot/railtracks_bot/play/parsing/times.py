"""A time of day, as an admin types it."""

import re
from datetime import time

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.messages import ENGLISH, Language, tr, trc
from railtracks_engine.vocabulary import Vocabulary

from .words import folded

_NAMED = {"noon": 12, "midday": 12, "12 noon": 12, "midnight": 0, "12 midnight": 0}
_AM = ("a", "am", "morning", "in the morning")
_PM = ("p", "pm", "afternoon", "evening", "in the afternoon", "in the evening")
_NIGHT = ("night", "at night")
_BEFORE = ("at", "every day at", "daily at")
_UNITS = ("o'clock", "oclock", "o clock", "hours", "hrs", "uhr", "h", "min")

_TIME = re.compile(
    r"(?P<hour>\d{1,2}?)(?:[:.h,; ]*(?P<minute>\d\d)(?::00)?)?"
    rf" ?(?:{'|'.join(_UNITS)})? ?(?P<half>[a-z. ]*)"
)
_HALVES = {
    word.replace(" ", ""): half
    for half, words in ((None, ("",)), ("am", _AM), ("pm", _PM), ("night", _NIGHT))
    for word in words
}


def _meaning_of(word: str) -> object:
    """A single letter is left out: the `a` of `9 a` cannot be mistaken for that of `à 9h`."""
    if word in _NAMED:
        return _NAMED[word]
    group = next((group for group in (_AM, _PM, _NIGHT, _BEFORE, _UNITS) if word in group), None)
    return group if len(word) > 1 else None


TIME_WORDS = Vocabulary(
    (
        trc("typed in a time", "noon"),
        trc("typed in a time", "midnight"),
        # Translators: after the hour, as in 9 in the morning.
        trc("typed in a time", "morning"),
        # Translators: also the afternoon.
        trc("typed in a time", "evening"),
        trc("typed in a time", "night"),
        # Translators: before the hour, as in every day at 9.
        trc("typed in a time", "at"),
        # Translators: after the hour, like o'clock.
        trc("typed in a time", "hours"),
    ),
    _meaning_of,
    folded,
)


def read_time(text: str, language: Language = ENGLISH) -> time:
    typed = folded(text)
    for spelling in (typed, TIME_WORDS.in_english(typed, language)):
        if (found := _time(spelling)) is not None:
            return found
    raise RefusedError(tr("I could not read that time. Try 9, 9am, 09:00 or 21.30."))


def _time(typed: str) -> time | None:
    for words in _BEFORE:
        typed = typed.removeprefix(f"{words} ")
    if typed in _NAMED:
        return time(_NAMED[typed])
    match = _TIME.fullmatch(re.sub(r"(?<=\d) ?(?:hours|uhr) ?(?=\d)", ":", typed))
    if not match or (word := re.sub("[. ]", "", match["half"])) not in _HALVES:
        return None
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), _HALVES[word]
    if half == "night":
        half = "am" if hour < 6 or hour == 12 else "pm"
    if half:
        first = 12 if half == "pm" else 0
        hour = hour % 12 + first if 1 <= hour <= 12 else hour
        if not first <= hour < first + 12:
            return None
    return time(hour % 24, minute) if minute < 60 and (hour, minute) <= (24, 0) else None
