"""A list of levels, as an admin types it: `easy, hard`, `easy-hard` or `all but expert`."""

import re

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.messages import ENGLISH, Language, tr, trc
from railtracks_engine.puzzle import Level
from railtracks_engine.vocabulary import Vocabulary

from .words import LEVEL_NAMES, LEVEL_WORDS, RAILZ, folded

_LADDER = [level.value for level in Level]
_ALL = {"all", "everything", "every"}
_EXCEPT = {"but", "except", "without", "excluding", "minus", "not", "no"}
_RANGE = {"-", "..", "to", "through", "thru", "until"}
_UPWARDS = {"up", "above", "harder", "higher"}
_DOWNWARDS = {"down", "below", "easier", "lower"}
_SHORT_FORMS = {"^(up )?to ": "easy to ", " up to ": " to ", r"\+(?= ?(,|$))": " up"}
_FILLER = {"and", "or", "plus", "only", "just", "from", "for", "the", "level", "levels", "four"}


def _meaning_of(word: str) -> object:
    groups = (_ALL, _EXCEPT, _RANGE, _UPWARDS, _DOWNWARDS, _FILLER)
    return LEVEL_WORDS.get(word) or next((group for group in groups if word in group), None)


LEVEL_LIST_WORDS = Vocabulary(
    (
        trc("typed in a list of levels", "all"),
        # Translators: as in all except expert.
        trc("typed in a list of levels", "except"),
        # Translators: as in easy to hard.
        trc("typed in a list of levels", "to"),
        # Translators: as in medium and harder.
        trc("typed in a list of levels", "harder"),
        trc("typed in a list of levels", "easier"),
        # Translators: small words that are skipped, such as only and levels.
        trc("typed in a list of levels", "and"),
        *LEVEL_NAMES.words,
    ),
    _meaning_of,
    folded,
    LEVEL_NAMES.labels,
)


def read_levels(text: str, language: Language = ENGLISH) -> list[str]:
    """Easiest first. "All" is the levels of Rail Tracks: Railz! must be named."""
    typed = LEVEL_LIST_WORDS.in_english(folded(text), language)
    for pattern, meaning in _SHORT_FORMS.items():
        typed = re.sub(pattern, meaning, typed)
    words = [word for word in re.findall(r"\w+|-|\.\.", typed) if word not in _FILLER]
    cut = next((at for at, word in enumerate(words) if word in _EXCEPT), None)
    if cut is None:
        chosen = _named(words)
    else:
        left_out = _named([word for word in words[cut:] if word not in _EXCEPT])
        chosen = _named(words[:cut] or ["all"]) - left_out
    if not chosen:
        raise RefusedError(tr("That leaves no level to post. Name at least one."))
    return [level for level in (*_LADDER, RAILZ) if level in chosen]


def _named(words: list[str]) -> set[str]:
    named: set[str] = set()
    ranks = [_LADDER.index(LEVEL_WORDS[w]) if LEVEL_WORDS.get(w) in _LADDER else -1 for w in words]
    for at, word in enumerate(words):
        before = ranks[at - 1] if at else -1
        after = ranks[at + 1] if at + 1 < len(words) else -1
        if word in LEVEL_WORDS:
            named.add(LEVEL_WORDS[word])
        elif word in _ALL:
            named.update(_LADDER)
        elif word in _RANGE and min(before, after) >= 0:
            # In easy-medium-expert the dashes only part a list.
            if word != "-" or "-" not in (*words[max(at - 2, 0) : at], *words[at + 1 : at + 3]):
                named.update(_LADDER[min(before, after) : max(before, after)])
        elif word in _UPWARDS and before >= 0:
            named.update(_LADDER[before:])
        elif word in _DOWNWARDS and before >= 0:
            named.update(_LADDER[:before])
        elif word != "-" or RAILZ not in words[max(at - 1, 0) : at + 2]:
            raise _unreadable()
    if not named:
        raise _unreadable()
    return named


def _unreadable() -> RefusedError:
    return RefusedError(
        tr("I could not read those levels. Name any of easy, medium, hard and expert, or say all.")
    )
