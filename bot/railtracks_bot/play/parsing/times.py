"""A time of day, as people type it: `9`, `21.30`, `half past 7` or `abends um 8`."""

import re
from datetime import time

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.messages import ENGLISH, Language, tr, trc
from railtracks_engine.vocabulary import Vocabulary

from .words import folded

_HOUR_NAMES = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {name: number for number, name in enumerate(_HOUR_NAMES.split(), 1)} | {
    "fifteen": 15,
    "quarter": 15,
    "twenty": 20,
    "thirty": 30,
    "half": 30,
    "forty": 40,
    "fifty": 50,
}
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_PARTS_OF_THE_DAY = {
    "am": range(12),
    "morning": range(12),
    "pm": range(12, 24),
    "afternoon": range(12, 24),
    "evening": range(13, 25),
    "night": range(18, 30),
    "noon": range(11, 16),
    "midday": range(11, 16),
    "midnight": range(23, 25),
}
"""The hours that each covers. Those from 24 on are after midnight."""
_SKIPPED = ("at", "every", "day", "daily", "in", "the", "minutes", "mins", "min")
_UNITS = ("o'clock", "oclock", "o clock", "hours", "hrs", "uhr")
_LINKS = ("past", "after", "to", "before", "and", "minus", "half to", "quarter to")

_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=\d) ?([ap])\.? ?(?:m\.?)?$", r" \1m"),
        (rf"(?<![a-z])(?:{'|'.join(_SKIPPED)})\b|\ba (?=quarter)", " "),
        (rf"(?<![a-z])(?:{'|'.join(_UNITS)}|h)(?![a-z])", " "),
        (r"^ *half +(?!past|after|to|before)", "half past "),  # As in Britain.
        (r"(?<=[a-z])-(?=[a-z])|[.,!] *$", " "),
        (r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)", " "),
    )
]
_NUMBER = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_TENS_AND_UNITS = re.compile(r"\b(twenty|thirty|forty|fifty) +(?:and +)?five\b")
_PART = "|".join(_PARTS_OF_THE_DAY)
_TIME = re.compile(
    rf"(?:(?P<early_part>{_PART}),? )??"
    r"(?P<leading>(?:\d\d? (?:past|after|to|before) ){0,2})"
    rf"(?P<hour>\d\d??|{'|'.join(_NAMED_HOURS)})"
    r"(?:[:.,; ]*(?P<minute>\d\d)(?::00)?| (?P<sign>and|minus) (?P<trailing>\d\d?))?"
    rf"(?:,? (?P<part>{_PART}))?"
)


def _meaning_of(word: str) -> object:
    if word in _NUMBERS or word in _PARTS_OF_THE_DAY or word in _LINKS:
        return word
    return next((group for group in (_SKIPPED, _UNITS) if word in group), None)


TIME_WORDS = Vocabulary(
    (
        trc("typed in a time", "noon"),
        trc("typed in a time", "midnight"),
        # Translators: after the hour, as in 9 in the morning.
        trc("typed in a time", "morning"),
        # Translators: a part of the day in which 12 is noon.
        trc("typed in a time", "afternoon"),
        # Translators: a part of the day in which 12 is midnight.
        trc("typed in a time", "evening"),
        trc("typed in a time", "night"),
        # Translators: small words that are skipped, as in every day at 9.
        trc("typed in a time", "at"),
        # Translators: after the hour, like o'clock.
        trc("typed in a time", "hours"),
        # Translators: between minutes and the hour, as in 10 past 7.
        trc("typed in a time", "past"),
        trc("typed in a time", "to"),
        # Translators: between the hour and minutes, as in 7 y 10. Keep the English if none fits.
        trc("typed in a time", "and"),
        trc("typed in a time", "minus"),
        trc("typed in a time", "quarter"),
        trc("typed in a time", "half"),
        # Translators: one word for it, as in halb 8 for 7:30. Keep the English if there is none.
        trc("typed in a time", "half to"),
        trc("typed in a time", "quarter to"),
        trc("typed in a time", "one"),
        trc("typed in a time", "two"),
        trc("typed in a time", "three"),
        trc("typed in a time", "four"),
        trc("typed in a time", "five"),
        trc("typed in a time", "six"),
        trc("typed in a time", "seven"),
        trc("typed in a time", "eight"),
        trc("typed in a time", "nine"),
        trc("typed in a time", "ten"),
        trc("typed in a time", "eleven"),
        trc("typed in a time", "twelve"),
        trc("typed in a time", "fifteen"),
        trc("typed in a time", "twenty"),
        trc("typed in a time", "thirty"),
    ),
    _meaning_of,
    folded,
)


def read_time(text: str, language: Language = ENGLISH) -> time:
    typed = folded(text)
    if (found := _time(typed)) is not None:
        return found
    english = TIME_WORDS.in_english(typed, language)
    if (found := _time(english)) is None:
        raise RefusedError(tr("I could not read that time. Try 9, 9am, 09:00 or 21.30."))
    # English means midnight by 12 in the morning, but "12 de la mañana" is usually noon.
    if found.hour == 0 and "morning" in english and re.search(r"\b(12|twelve)", english):
        raise RefusedError(tr("That could be noon or midnight. Type 12:00 or 0:00."))
    return found


def _time(typed: str) -> time | None:
    match = _TIME.fullmatch(_in_figures(typed))
    if not match or (match["early_part"] and match["part"]):
        return None
    hour = _NAMED_HOURS[match["hour"]] if match["hour"].isalpha() else int(match["hour"])
    offsets = [
        int(minutes) * (-1 if link in ("to", "before") else 1)
        for minutes, link in re.findall(r"(\d+) (\w+)", match["leading"])
    ]
    if after := match["minute"] or match["trailing"]:
        if offsets:
            return None
        offsets.append(int(after) * (-1 if match["sign"] == "minus" else 1))
    minutes = hour * 60 + sum(offsets)
    if hour > 24 or minutes > 24 * 60 or any(abs(offset) >= 60 for offset in offsets):
        return None
    readings = [minutes // 60 % 24]
    if part := match["early_part"] or match["part"]:
        if 1 <= hour <= 12:
            readings.append((readings[0] + 12) % 24)
        covered = {each % 24 for each in _PARTS_OF_THE_DAY[part]}
        readings = [each for each in readings if each in covered]
    return time(readings[0], minutes % 60) if readings else None


def _in_figures(typed: str) -> str:
    """Leaves only figures, the words that link them, and the part of the day."""
    for pattern, plain in _REWRITES:
        typed = pattern.sub(plain, typed)
    typed = _TENS_AND_UNITS.sub(lambda found: str(_NUMBERS[found[1]] + 5), typed)
    return " ".join(_NUMBER.sub(lambda found: str(_NUMBERS[found[0]]), typed).split())
