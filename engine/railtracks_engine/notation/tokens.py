"""Splits folded text into tokens: the words, letters and numbers that moves are made of."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from ..errors import UnreadableMoveError
from ..grid import Axis, Side
from ..messages import Language, Text, joined, one_of, tr, trc
from ..moves import Action
from ..vocabulary import Vocabulary
from .small_words import small_words_in_english
from .spelling import fold

HUGE = 9999
"""Stands for any larger number: it is off every grid all the same."""


class Gap(IntEnum):
    """What stands before a token. Of several, the greatest counts."""

    NONE = auto()
    SPACE = auto()
    DASH = auto()
    COMMA = auto()
    TO = auto()
    BREAK = auto()

    @property
    def links(self) -> bool:
        return self in (Gap.DASH, Gap.TO)


class Token(NamedTuple):
    text: str
    meaning: Side | Action | Axis | int | None
    """None for a single letter, which may be a column, a direction or a mark."""
    gap: Gap


class Keys(Enum):
    """Sets of direction letters. One word keeps to one set, so "red" and "end" are not moves."""

    PLAIN = "udlr"
    COMPASS = "nswe"
    WASD = "wsad"


_KEY_ORDER = (Side.UP, Side.DOWN, Side.LEFT, Side.RIGHT)


def side_of(letter: str, wasd: bool) -> Side | None:
    for keys in (Keys.WASD if wasd else Keys.COMPASS, Keys.PLAIN):
        if letter in keys.value:
            return _KEY_ORDER[keys.value.index(letter)]
    return Side.DOWN if letter == "v" else None


_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_SPELLINGS: dict[Side | Action | Axis | Gap, str] = {
    Side.UP: "up north upward upwards above ↑",
    Side.DOWN: "down south downward downwards below dn ↓",
    Side.LEFT: "left west leftward leftwards lt ← < <-",
    Side.RIGHT: "right east rightward rightwards rt → > ->",
    Action.LAY: "lay draw join connect link build drag",
    Action.CROSS: "cross crosses empty blank block",
    Action.DOT: "dot dots ●",
    Action.WALL: "wall walls",
    Action.CLEAR: "erase delete del remove rm clear unmark undraw take",
    Axis.ROW: "row rows",
    Axis.COLUMN: "column columns col cols",
    Gap.TO: "to until till through thru",
    Gap.COMMA: "and then , . / | + & !",
    Gap.DASH: "- : ..",
    Gap.BREAK: ";",
    Gap.SPACE: "go move path place put mark turn from start starting at in on of out off as is by "
    "between side the with for track cell cells square squares step steps space spaces time times "
    "please pls add away that this it tile play mend close loop"
    " now way",
}
_WORDS: dict[str, Side | Action | Axis | Gap | int] = {
    **{word: meaning for meaning, words in _SPELLINGS.items() for word in words.split()},
    **{word: number for number, word in enumerate(_NUMBERS.split(), 1)},
    "once": 1,
    "twice": 2,
    "thrice": 3,
    "\n": Gap.BREAK,
}
_DIRECTIONS = ("up", "down", "left", "right", "north", "south", "east", "west")
_MAIN_WORDS = (*_DIRECTIONS, "erase", "column", "wall")
# Words that are still known with no space round them, as in b3toe3 and rightdowndown.
_PARTS = re.compile("|".join([*_MAIN_WORDS, "cross", "dot", "row", "col", "to", "."]))
_PIECES = re.compile(r"[0-9]+|[^\W\d_]+|<-+|[-=]+>|\.{2,}|.", re.DOTALL)
_IGNORED = frozenset(" `*_=?#'\"‘’‚“”„«»()[]{}「」\\")


def _meaning_of(word: str) -> object:
    """What a word already means in English, so that no translation can take it over.

    A run of direction letters counts, since `en` is east and north. `Westen` is not `west e n`.
    """
    if word in _WORDS:
        return _WORDS[word]
    is_steps = any(_split(word, wasd, False, False) == list(word) for wasd in (False, True))
    return word if is_steps else None


MOVE_WORDS = Vocabulary(
    (
        # Translators: list what players type, with commas between. Examples use the first.
        trc("typed in a move", "up"),
        trc("typed in a move", "down"),
        trc("typed in a move", "left"),
        trc("typed in a move", "right"),
        # Translators: as in lay B3 right.
        trc("typed in a move", "lay"),
        # Translators: the mark for an empty cell.
        trc("typed in a move", "cross"),
        # Translators: the mark for track of unknown shape.
        trc("typed in a move", "dot"),
        trc("typed in a move", "wall"),
        trc("typed in a move", "erase"),
        trc("typed in a move", "row"),
        trc("typed in a move", "column"),
        # Translators: as in B3 to E3.
        trc("typed in a move", "to"),
        trc("typed in a move", "and"),
        trc("typed in a move", "one"),
        trc("typed in a move", "two"),
        trc("typed in a move", "three"),
        trc("typed in a move", "four"),
        trc("typed in a move", "five"),
        trc("typed in a move", "six"),
        # Translators: small words that are skipped, such as from, go, cell and please.
        trc("typed in a move", "the"),
    ),
    _meaning_of,
    fold,
    labels={str(side): side for side in Side},
    has_cells=True,
)
typed = MOVE_WORDS.example
"""Messages take their examples as arguments, so that no translation can make one unreadable."""
EXAMPLE = typed("B3 right")
LOOKS_LIKE = tr("A move looks like {example}.", example=EXAMPLE)
_ADVICE = {
    **{
        word: tr("Use {command} for that.", command=f"/{word}") for word in ("undo", "redo", "hint")
    },
    **dict.fromkeys(
        ("all", "everything", "restart", "reset"), tr("Restart clears the whole board.")
    ),
    **dict.fromkeys(
        ("straight", "forward", "back"),
        tr("Say {directions}.", directions=one_of(map(typed, _DIRECTIONS[:4]))),
    ),
}


def tokens_in(text: str, wasd: bool, language: Language) -> list[Token]:
    tokens: list[Token] = []
    gap = Gap.SPACE
    english = small_words_in_english(MOVE_WORDS.in_english(fold(text), language), language)
    for piece in _pieces(english, wasd, language):
        meaning = Gap.SPACE if piece in _IGNORED else _WORDS.get(piece)
        if isinstance(meaning, Gap):
            gap = max(gap, meaning)
            continue
        if piece.isdecimal():
            meaning = min(int(piece.lstrip("0")[:5] or 0), HUGE)
        tokens.append(Token(piece, meaning, gap))
        gap = Gap.NONE
    return tokens


def _pieces(text: str, wasd: bool, language: Language) -> Iterator[str]:
    if re.search(r"(?:[a-z]{2}|[↑↓←→]) +(?:-\d+(?![\da-z])|\d+\.\d)", text):
        raise UnreadableMoveError(
            tr(
                "A run is a whole number of cells from 1 up, as in {example}.",
                example=typed("B3 right 2"),
            )
        )
    for match in _PIECES.finditer(text):
        piece = match[0]
        if piece in _WORDS or piece in _IGNORED or piece.isdecimal():
            yield piece
        elif piece.isalpha() and piece.isascii():
            after_number = text[match.start() - 1 : match.start()].isdecimal()
            before_number = text[match.end() : match.end() + 1].isdecimal()
            if not (parts := _split(piece, wasd, after_number, before_number)):
                raise UnreadableMoveError(_unknown_word(piece, wasd, language))
            yield from parts
        elif len(piece) > 1 and piece[0] in "<-=.":
            yield {"<": "<-", ".": ".."}.get(piece[0], "->")
        else:
            raise UnreadableMoveError(_unknown_sign(piece))


def _split(word: str, wasd: bool, after_number: bool, before_number: bool) -> list[str]:
    """The parts of letters typed without spaces, if any. One beside a number may be a column."""
    parts: list[str] = _PARTS.findall(word)
    if len(parts) == 1 or re.fullmatch("x?col(umn)?.", word):
        return parts
    column_first = after_number and side_of(parts[0], wasd) is None
    inner = parts[column_first : len(parts) - before_number]
    letters = {part for part in inner if len(part) == 1} - {"x"}
    sets = (Keys.WASD.value, "ulr") if wasd else (Keys.PLAIN.value, Keys.COMPASS.value)
    if not any(letters <= set(keys) for keys in (*sets, "v")) or _is_typo(parts):
        return []
    return parts


def _is_typo(parts: list[str]) -> bool:
    """Whether a word has a stray letter, as in "downn" or "rright", and is not two steps."""
    if len(parts) != 2:
        return False
    first, second = parts
    stutters = second in _DIRECTIONS and first == second[0]
    return stutters or (first in _DIRECTIONS and second in ("s", first[-1]))


def _unknown_word(word: str, wasd: bool, language: Language) -> Text:
    shown = word[:20] + ("…" if len(word) > 20 else "")
    if word in _ADVICE:
        return joined(" ", tr("“{word}” is not a step.", word=shown), _ADVICE[word], LOOKS_LIKE)
    own = [phrase for phrase, english in MOVE_WORDS.phrases(language) if english in _MAIN_WORDS]
    close = get_close_matches(word[:20], [*_MAIN_WORDS, *own], n=1, cutoff=0.7)
    shapes = {"directions": typed("up, down, left, right"), "example": EXAMPLE}
    return joined(
        " ",
        tr("“{word}” is not a direction or a cell.", word=shown),
        tr("Did you mean {word}?", word=close[0]) if close else None,
        tr("Use {directions} (or W, A, S, D, as you have WASD on), as in {example}.", **shapes)
        if wasd
        else tr("Use {directions} (or U, D, L, R), as in {example}.", **shapes),
    )


def _unknown_sign(piece: str) -> Text:
    if piece == "↗":
        return tr(
            "Track cannot run along a diagonal. Give two steps, as in {example}.",
            example=typed("B3 right down"),
        )
    if piece[0].isalpha():
        return tr(
            "Moves are typed in the letters A to Z, or with arrows, as in {example} or B3 → ↓.",
            example=EXAMPLE,
        )
    # Named, not shown: the sign itself could be markup.
    name = unicodedata.name(piece[0], "?").lower()[:40]
    cause = tr("That has a sign which is no part of a move ({name}).", name=name)
    return joined(" ", cause, LOOKS_LIKE)
