"""The words of a date: English's, and how another language's are put into English."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from railtracks_engine.messages import ENGLISH, Language, Width, trc
from railtracks_engine.vocabulary import Vocabulary, spellings_of

from .words import LEVEL_NAMES, LEVEL_WORDS, folded

MONTHS = tuple(ENGLISH.month(month, "wide").lower() for month in range(1, 13))
WEEKDAYS = tuple(ENGLISH.weekday(weekday, "wide").lower() for weekday in range(7))
DAYS_AGO = {"today": 0, "yesterday": 1, "yday": 1, "day before yesterday": 2, "tomorrow": -1}
UNITS = {"d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7}
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
AGO = {"ago", "back"}
LAST = "last"
ORDINAL = {"the", "st", "nd", "rd", "th"}
NUMBER = {"#", "no", "nr", "number"}
FILLER = {"of", "on", "from", "for", "s", "puzzle", "daily", "rail", "tracks", "railtracks"}

_WIDTHS: tuple[Width, ...] = ("wide", "abbreviated")
_MOST_READINGS = 16


def index_of(word: str, names: Sequence[str]) -> int | None:
    """From 1. Three letters are enough."""
    found = (n for n, name in enumerate(names, 1) if name.startswith(word))
    return next(found, None) if len(word) >= 3 else None


def _meaning_of(word: str) -> object:
    for table in (DAYS_AGO, UNITS, COUNTS, LEVEL_WORDS):
        if word in table:
            return table, table[word]
    groups = (AGO, {LAST}, ORDINAL, NUMBER, FILLER)
    group = next((group for group in groups if word in group), None)
    return group or index_of(word, (*MONTHS, *WEEKDAYS))


DATE_WORDS = Vocabulary(
    (
        trc("typed in a date", "today"),
        trc("typed in a date", "yesterday"),
        trc("typed in a date", "day before yesterday"),
        trc("typed in a date", "tomorrow"),
        trc("typed in a date", "days"),
        trc("typed in a date", "weeks"),
        trc("typed in a date", "one"),
        trc("typed in a date", "two"),
        trc("typed in a date", "three"),
        # Translators: before or after the number, as your language has it.
        trc("typed in a date", "ago"),
        # Translators: as in last Monday.
        trc("typed in a date", "last"),
        # Translators: what marks a day of the month, as in the 1st.
        trc("typed in a date", "the"),
        # Translators: as in puzzle number 12.
        trc("typed in a date", "number"),
        # Translators: small words that are skipped, such as on, from and puzzle.
        trc("typed in a date", "of"),
        *LEVEL_NAMES.words,
    ),
    _meaning_of,
    folded,
    LEVEL_NAMES.labels,
)


@lru_cache(maxsize=16)
def own_names(language: Language) -> dict[str, set[str]]:
    """For each English month, weekday and word of `DATE_WORDS`, the language's folded words."""
    said = {
        **{name: [language.month(n, w) for w in _WIDTHS] for n, name in enumerate(MONTHS, 1)},
        **{name: [language.weekday(n, w) for w in _WIDTHS] for n, name in enumerate(WEEKDAYS)},
    }
    names = {
        english: {folded(each).rstrip(".") for name in own for each in spellings_of(name)}
        for english, own in said.items()
    }
    for phrase, english in DATE_WORDS.phrases(language):
        names.setdefault(english, set()).add(phrase)
    return names


def in_english(typed: str, language: Language) -> Iterator[str]:
    """Each thing that `typed` may say. Spanish `mar` is March or Tuesday, and `ago` is August."""
    names = own_names(language)

    def meanings(word: str) -> list[str]:
        found = [
            english
            for english in (*MONTHS, *WEEKDAYS)
            if word in names[english]
            or (len(word) >= 3 and any(name.startswith(word) for name in names[english]))
        ]
        if not found or word not in re.findall(r"[^\W\d]+", typed):
            return [word]
        return [*found, word] if word in names else found

    # "Dia 24" is the 24th.
    translated = re.sub(r"\bdays ?(?=[0-9])", "the ", DATE_WORDS.in_english(typed, language))
    parts = re.split(r"([^\W\d]+)", translated)
    for reading in islice(product(*map(meanings, parts)), _MOST_READINGS):
        yield "".join(reading)
