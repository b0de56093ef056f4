"""Binds each number to its letter or direction: `B3`, `3B`, `right 2`, `2 right`, `right x2`."""

from __future__ import annotations

import re
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache

from ..errors import UnreadableMoveError
from ..grid import Axis, Cell, Line, Side
from ..messages import ENGLISH, Language, joined, tr
from ..moves import Action
from .spelling import check_length
from .tokens import EXAMPLE, Gap, Token, side_of, tokens_in, typed

_MARKS = {"x": Action.CROSS, "o": Action.DOT}
_SHORT = 24
"""Moves of up to this many characters are cached, since players repeat them."""
_REMARK = re.compile(r"(?<=\d) \(\D*\) *$")
"""Discord sends a suggestion's whole label, remark and all, once the player has edited it."""


@dataclass(frozen=True)
class Word:
    """A verb, a line, a cell or a run. `D2` is both of the last two until its stroke is read."""

    gap: Gap
    text: str
    """The letter, word or arrow, without its number."""
    verb: Action | None = None
    line: Line | None = None
    cell: Cell | None = None
    side: Side | None = None
    count: int | None = None

    @property
    def is_run(self) -> bool:
        return self.side is not None and self.cell is None


def words_in(text: str, wasd: bool, language: Language) -> list[Word]:
    words = list((_bound_cached if len(text) <= _SHORT else _bound)(text, wasd, language))
    if not words:
        raise UnreadableMoveError(
            tr("Nothing was typed. Give a cell and a direction, as in {example}.", example=EXAMPLE)
        )
    return words


def _bound(text: str, wasd: bool, language: Language) -> list[Word]:
    return _Binder(tokens_in(text, wasd, language), wasd).bind()


_bound_cached = lru_cache(maxsize=512)(_bound)


def numbered_cells(words: list[Word]) -> list[Word]:
    """Reads `r3c2` as sudoku players mean it: row 3, column 2."""
    merged: list[Word] = []
    for word in words:
        row = merged[-1] if merged and merged[-1].text == "r" else None
        glued = word.text == "c" and word.gap is Gap.NONE
        if glued and word.count and row and row.count and row.gap is not Gap.NONE:
            merged[-1] = Word(row.gap, word.text, cell=Cell(word.count - 1, row.count - 1))
        else:
            merged.append(word)
    return merged


def read_cell(text: str, language: Language = ENGLISH) -> Cell:
    """Reads one cell, however it is spelt. The caller checks that its grid has that cell."""
    advice = tr("Give one cell, as a column letter and a row number, such as B3.")
    check_length(text)
    try:
        words = numbered_cells(words_in(_REMARK.sub("", text), wasd=False, language=language))
    except UnreadableMoveError:
        raise UnreadableMoveError(joined(" ", tr("That is not a cell."), advice)) from None
    words = [word for word in words if word.verb is not Action.LAY] or words
    cell = words[0].cell
    if len(words) > 1 or cell is None or not (0 <= cell.col < 26 and 0 <= cell.row < 99):
        raise UnreadableMoveError(joined(" ", tr("That is not one cell."), advice))
    return cell


class _Binder:
    _END = Token("", None, Gap.BREAK)

    def __init__(self, tokens: list[Token], wasd: bool) -> None:
        self.tokens = deque(tokens)
        self.wasd = wasd
        self.words: list[Word] = []

    def bind(self) -> list[Word]:
        while self.tokens:
            token = self.tokens.popleft()
            match token.meaning:
                case Action() as verb:
                    self.words.append(Word(token.gap, token.text, verb=verb))
                case Axis() as axis:
                    self._lines(token, axis)
                case int() as number:
                    self.words.append(self._number_first(token, number))
                case _:
                    self.words.append(self._number_last(token))
        return self.words

    def _peek(self, ahead: int = 0) -> Token:
        return self.tokens[ahead] if ahead < len(self.tokens) else self._END

    def _side(self, token: Token) -> Side | None:
        if token.meaning is None and token.text:
            return side_of(token.text, self.wasd)
        return token.meaning if isinstance(token.meaning, Side) else None

    def _word(self, token: Token, number: int | None, may_be_cell: bool = True) -> Word:
        cell = None
        if may_be_cell and token.meaning is None and number is not None:
            cell = Cell(ord(token.text) - ord("a"), number - 1)
        return Word(token.gap, token.text, cell=cell, side=self._side(token), count=number)

    def _number_first(self, token: Token, number: int) -> Word:
        times = self._peek().text == "x" and self._side(self._peek(1)) is not None
        if times:
            self.tokens.popleft()
        named = self._peek()
        if named.gap is not Gap.BREAK and (named.meaning is None or self._side(named)):
            self.tokens.popleft()
            return replace(self._word(named, number, not times), gap=token.gap)
        if isinstance(named.meaning, int):
            raise UnreadableMoveError(
                tr(
                    "Two numbers leave it unclear which is the row and which the column. "
                    "Give the column's letter and the row's number, as in {example}.",
                    example=EXAMPLE,
                )
            )
        raise UnreadableMoveError(
            tr(
                "The number {number} has no column or direction beside it. "
                "Write a cell as B3, a run as {run}, and a whole line as {line}.",
                number=token.text[:6],
                run=typed("B3 right 2"),
                line=typed("x row 3"),
            )
        )

    def _number_last(self, token: Token) -> Word:
        side, following = self._side(token), self._peek()
        if side and following.text == "x" and self._multiplies():
            self.tokens.popleft()
            return self._word(token, self._number(), may_be_cell=False)
        if token.text == "x" or (token.text == "o" and not self._owns_number(token)):
            return Word(token.gap, token.text, verb=_MARKS[token.text])
        if not self._owns_number(token):
            return self._word(token, None)
        word = self._word(token, self._number())
        times = self._peek().text == "x" and self._peek().gap is Gap.NONE
        if times and (word.is_run or token.text in ("u", "l", "r")):
            self.tokens.popleft()  # right 2x, whereas d4x is a mark
        return word

    def _number(self) -> int:
        number = self.tokens.popleft().meaning
        assert isinstance(number, int)
        return number

    def _multiplies(self) -> bool:
        """Whether the coming x is that of `right x2`, and not the mark of `right x 4D`."""
        x, number = self._peek(), self._peek(1)
        if x.gap >= Gap.COMMA or not isinstance(number.meaning, int):
            return False
        return number.gap is Gap.NONE or not self._leads_a_letter(1)

    def _leads_a_letter(self, ahead: int) -> bool:
        """Whether that number is the start of a word such as `2R` or `4D`."""
        letter, after = self._peek(ahead + 1), self._peek(ahead + 2)
        has_its_own = isinstance(after.meaning, int) and after.gap is Gap.NONE
        is_named = (letter.meaning is None and letter.text != "x") or self._side(letter) is not None
        return letter.gap is Gap.NONE and is_named and not has_its_own

    def _owns_number(self, token: Token) -> bool:
        number = self._peek()
        if not isinstance(number.meaning, int) or number.gap is Gap.BREAK:
            return False
        if number.gap is Gap.NONE:
            return not (token.text in ("→", ">", "->") and self._follows_a_number_first_cell())
        opens = not self.words or self.words[-1].verb or token.gap is Gap.BREAK
        if token.meaning is None and token.text != "o" and (opens or not self._side(token)):
            return True
        if self._leads_a_letter(0):
            return False
        return number.gap is not Gap.COMMA or not self._side(self._peek(1))

    def _follows_a_number_first_cell(self) -> bool:
        """Whether an arrow is that of `3B->3C`."""
        return self._leads_a_letter(0) and self._peek(1).meaning is None

    def _lines(self, token: Token, axis: Axis) -> None:
        """`row 3`, `rows 3, 5`, `columns B to D`; `row 3 column B` is the cell where they meet."""
        first = self._label(axis, first=True)
        if first is None:
            examples = {"row": typed("x row 3"), "column": typed("x column B")}
            raise UnreadableMoveError(
                tr("Say which row, as in {row} or {column}.", **examples)
                if axis is Axis.ROW
                else tr("Say which column, as in {row} or {column}.", **examples)
            )
        last = self.words[-1].line if self.words else None
        if last and last.axis is not axis and token.gap is Gap.SPACE:
            cell = Cell(first, last.at) if axis is Axis.COLUMN else Cell(last.at, first)
            self.words.append(Word(self.words.pop().gap, token.text, cell=cell))
            return
        self.words.append(Word(token.gap, token.text, line=Line(axis, first)))
        while (gap := self._peek().gap) is not Gap.BREAK:
            at = self._label(axis, first=False)
            if at is None:
                break
            self.words.append(Word(gap, token.text, line=Line(axis, at)))

    def _label(self, axis: Axis, first: bool) -> int | None:
        token, after = self._peek(), self._peek(1)
        if isinstance(token.meaning, int) and (first or axis is Axis.ROW):
            return self._number() - 1 if first or not self._leads_a_letter(0) else None
        is_letter = token.meaning is None and token.text not in ("", "x")
        if axis is Axis.COLUMN and is_letter and (first or not isinstance(after.meaning, int)):
            return ord(self.tokens.popleft().text) - ord("a")
        return None
