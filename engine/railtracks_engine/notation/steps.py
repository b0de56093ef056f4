"""Strokes, marks, walls and erasures, typed as one move."""

from __future__ import annotations

from itertools import groupby

from ..board import Board
from ..errors import UnreadableMoveError
from ..grid import Cell, Line, joins_along
from ..messages import ENGLISH, Language, Text, joined, tr, trn
from ..moves import Action, Edit, stroke
from .advice import VERB_WORDS, try_edit
from .clauses import Clause, clauses_in
from .reading import Reading, corners, listed, sentence
from .tokens import typed
from .walks import WALL_FORM, check_line, decide_runs, sides_named, walk
from .words import Word, words_in

_SIGNS = {Action.CROSS: "×", Action.DOT: "●"}


def read_steps(
    text: str,
    board: Board,
    cursor: Cell | None = None,
    *,
    wasd: bool = False,
    language: Language = ENGLISH,
) -> Reading:
    """The move that `text` names. Directions alone start at `cursor`, or else at A's cell.

    English is always read, and so are the words of `language`.
    Raises `UnreadableMoveError` or `IllegalMoveError`.
    """
    reader = _Reader(board, cursor or board.puzzle.a.cell)
    for clause in clauses_in(words_in(text, wasd, language), board.puzzle):
        reader.read(clause)
    return Reading(tuple(reader.edits), reader.cursor, sentence(reader.phrases))


class _Reader:
    """Applies each clause as it goes, since `x row 3` depends on what came before it."""

    def __init__(self, board: Board, cursor: Cell) -> None:
        self.board, self.puzzle, self.cursor = board, board.puzzle, cursor
        self.edits: list[Edit] = []
        self.phrases: list[Text] = []

    def read(self, clause: Clause) -> None:
        verb, words = clause.verb or Action.LAY, decide_runs(clause.words)
        if not words:
            example = f"{VERB_WORDS[verb]} B3" if verb in VERB_WORDS else "B3 right"
            example = f"wall {example}" if verb is Action.WALL else example
            raise UnreadableMoveError(tr("Say where, as in {example}.", example=typed(example)))
        if verb is Action.WALL:
            self._wall(clause.words)
            return
        if verb is Action.LAY:
            self._lay(words)
            return
        for group in _groups(words):
            if group[0].line:
                self._mark_lines(verb, group)
            elif verb is Action.CLEAR:
                self._erase(group)
            else:
                self._mark(verb, self._named(group))

    def _make(self, action: Action, cells: tuple[Cell, ...], phrase: Text) -> None:
        edit = Edit(action, cells)
        self.board = try_edit(self.board, edit)
        self.edits.append(edit)
        self.phrases.append(phrase)

    def _lay(self, words: list[Word]) -> None:
        passed = walk(words, self.cursor, self.puzzle)
        if len(passed) == 1 and not words[-1].is_run:
            raise UnreadableMoveError(self._lone_cell(passed[0], words[0]))
        cells = stroke(passed)
        self.cursor = cells[-1]
        if len(cells) > 1:
            self._make(Action.LAY, cells, tr("laid {track}", track=corners(cells)))
        elif len(passed) > 1:
            self.phrases.append(tr("laid nothing, as the steps lead back to {cell}", cell=cells[0]))
        else:
            self.phrases.append(
                tr("laid nothing, as {cell} already meets its terminal", cell=cells[0])
            )

    def _lone_cell(self, cell: Cell, word: Word) -> Text:
        step = f"{cell} {'right' if cell.col + 1 < self.puzzle.width else 'left'}"
        run = f"{word.side} {word.count}"
        return joined(
            " ",
            tr(
                "{cell} alone lays no track. Add a direction, as in {example}.",
                cell=cell,
                example=typed(step),
            ),
            tr("For a run from the cursor, type {example}.", example=typed(run))
            if word.side
            else None,
        )

    def _wall(self, words: list[Word]) -> None:
        for cell, other in dict.fromkeys(sides_named(words, self.cursor, self.puzzle)):
            if cell.side_towards(other) is None:
                cause = tr("{cell} and {other} do not share a side.", cell=cell, other=other)
                raise UnreadableMoveError(joined(" ", cause, WALL_FORM))
            phrase = tr("put a wall between {cell} and {other}", cell=cell, other=other)
            self._make(Action.WALL, (cell, other), phrase)

    def _named(self, words: list[Word]) -> list[Cell]:
        """Cells apart are only themselves; a dash, "to" or a direction takes in those between."""
        spans: list[list[Word]] = []
        for word in words:
            follows_run = bool(spans) and spans[-1][-1].is_run
            if not spans or not (word.is_run or word.gap.links or follows_run):
                spans.append([])
            spans[-1].append(word)
        cells = (cell for span in spans for cell in walk(span, self.cursor, self.puzzle))
        return list(dict.fromkeys(cells))

    def _mark(self, verb: Action, cells: list[Cell]) -> None:
        if verb is Action.CLEAR:
            phrase = tr("cleared {places}", places=listed(cells))
        else:
            phrase = tr("marked {sign} at {cells}", sign=_SIGNS[verb], cells=listed(cells))
        self._make(verb, tuple(cells), phrase)

    def _erase(self, words: list[Word]) -> None:
        named = self._named(words)
        spans = len(words) > 1 and all(word.is_run or word.gap.links for word in words[1:])
        if spans or any(word.is_run for word in words):
            self._lift(stroke(walk(words, self.cursor, self.puzzle)))
        elif len(named) > 1 and (self.board.joins | self.board.walls).issuperset(
            joins_along(named)
        ):
            self._lift(tuple(named))
        else:
            self._mark(Action.CLEAR, named)

    def _lift(self, cells: tuple[Cell, ...]) -> None:
        """Takes up the track and walls along a stroke or, where there is none, the marks."""
        self.cursor = cells[-1]
        marked = [cell for cell in cells if cell in self.board.empty or cell in self.board.dots]
        if self.board.joins.intersection(joins_along(cells)):
            self._make(Action.LIFT, cells, tr("erased {track}", track=corners(cells)))
        elif walls := sorted(self.board.walls.intersection(joins_along(cells))):
            phrase = trn(
                "took away the wall at {sides}",
                "took away the walls at {sides}",
                len(walls),
                sides=listed(walls),
            )
            self._make(Action.LIFT, cells, phrase)
        elif marked:
            self._mark(Action.CLEAR, marked)
        else:
            self.phrases.append(
                tr("found nothing of yours to erase along {track}", track=corners(cells))
            )

    def _mark_lines(self, verb: Action, words: list[Word]) -> None:
        lines = list(dict.fromkeys(self._lines(words)))
        if verb is Action.CLEAR:
            cells = {cell for line in lines for cell in self.puzzle.cells_in(line)}
            cells.difference_update(self.puzzle.pieces)
            self._make(verb, tuple(sorted(cells)), tr("cleared {places}", places=listed(lines)))
        elif cells := {cell for line in lines for cell in self.board.blank_in(line)}:
            phrase = tr(
                "marked {sign} in the blank cells of {lines}",
                sign=_SIGNS[verb],
                lines=listed(lines),
            )
            self._make(verb, tuple(sorted(cells)), phrase)
        else:
            self.phrases.append(tr("found no blank cell in {lines}", lines=listed(lines)))

    def _lines(self, words: list[Word]) -> list[Line]:
        lines: list[Line] = []
        for word in words:
            assert word.line is not None
            check_line(word.line, self.puzzle)
            if lines and word.gap.links and lines[-1].axis is word.line.axis:
                low, high = sorted((lines[-1].at, word.line.at))
                lines += [Line(word.line.axis, at) for at in range(low + 1, high)]
            lines.append(word.line)
        return lines


def _groups(words: list[Word]) -> list[list[Word]]:
    return [list(group) for _, group in groupby(words, lambda word: word.line is None)]
