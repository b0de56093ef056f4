"""A time of day, as an admin types it."""

import re
from datetime import time

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.messages import tr

from .words import folded

_NAMED = {"noon": 12, "midday": 12, "12 noon": 12, "midnight": 0, "12 midnight": 0}
_AM = ("a", "am", "morning", "in the morning")
_PM = ("p", "pm", "afternoon", "evening", "in the afternoon", "in the evening")
_BEFORE = ("at", "every day at", "daily at")
_UNITS = ("o'clock", "oclock", "o clock", "hours", "hrs", "uhr", "h")

_TIME = re.compile(
    r"(?P<hour>\d{1,2}?)(?:[:.h,; ]*(?P<minute>\d\d)(?::00)?)?"
    rf" ?(?:{'|'.join(_UNITS)})? ?(?P<half>[a-z. ]*)"
)
_HALVES = {"": None} | {
    word.replace(" ", ""): half for half, words in ((0, _AM), (12, _PM)) for word in words
}


def read_time(text: str) -> time:
    typed = folded(text)
    for words in _BEFORE:
        typed = typed.removeprefix(f"{words} ")
    if typed in _NAMED:
        return time(_NAMED[typed])
    match = _TIME.fullmatch(typed)
    if match and (word := re.sub("[. ]", "", match["half"])) in _HALVES:
        hour, minute, half = int(match["hour"]), int(match["minute"] or 0), _HALVES[word]
        if half is not None and 1 <= hour <= 12:
            hour = hour % 12 + half
        fits_half = half is None or half <= hour < half + 12
        if fits_half and minute < 60 and (hour, minute) <= (24, 0):
            return time(hour % 24, minute)
    raise RefusedError(tr("I could not read that time. Try 9, 9am, 09:00 or 21.30."))
