"""The whole line from A to B, typed in place of the player's track."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..board import Board
from ..errors import MoveError, UnreadableMoveError
from ..grid import Cell
from ..messages import ENGLISH, Language, joined, tr
from ..moves import Action, Edit, apply, stroke
from ..puzzle import Puzzle
from .advice import try_edit
from .clauses import fit_to_grid, link_arrows
from .reading import Reading, corners, sentence
from .tokens import typed
from .walks import decide_runs, reach, walk
from .words import Word, words_in

_FORM = tr(
    "Give the whole line from A, as directions ({directions}) or cells ({cells}).",
    directions=typed("up 2 right down"),
    cells="A3 A1 B1",
)


def read_path(
    text: str, board: Board, *, wasd: bool = False, language: Language = ENGLISH
) -> Reading:
    """One move that replaces the player's track with the line that `text` names.

    Raises `UnreadableMoveError` or `IllegalMoveError`.
    """
    puzzle, bare = board.puzzle, apply(board, (Edit(Action.WIPE),))
    options: list[tuple[Board, tuple[Cell, ...]]] = []
    refusals: list[tuple[int, MoveError]] = []
    for words in _readings(_line_in(words_in(text, wasd, language), puzzle), puzzle):
        try:
            cells = stroke(walk(words, puzzle.a.cell, puzzle))
            if len(cells) == 1:
                stays = tr("That path stays at {cell}.", cell=cells[0])
                raise UnreadableMoveError(joined(" ", stays, _FORM))
            options.append((try_edit(bare, Edit(Action.LAY, cells)), cells))
        except MoveError as refusal:
            refusals.append((_distance_from_b(words, puzzle), refusal))
    if not options:
        raise min(refusals, key=lambda found: found[0])[1]
    after, cells = min(options, key=lambda option: _misfit(option[0]))
    phrases = [tr("replaced your track with {track}", track=corners(cells))]
    if not after.linked:
        phrases.append(tr("it does not link A to B"))
    return Reading((Edit(Action.WIPE), Edit(Action.LAY, cells)), cells[-1], sentence(phrases))


def _line_in(words: list[Word], puzzle: Puzzle) -> list[Word]:
    words = [word for word in words if word.verb is not Action.LAY]
    if any(word.verb for word in words):
        cause = tr("A path holds only track; mark and erase in a move.")
        raise UnreadableMoveError(joined(" ", cause, _FORM))
    words = link_arrows(fit_to_grid(words, puzzle))
    # The terminals' own names, as in "A up up right B".
    if words and _terminal(words[-1]):
        words.pop()
    if words and (name := _terminal(words[0])):
        from_b = name == "b" and len(words) > 1 and words[1].cell != puzzle.b.cell
        words[:1] = [replace(words[0], cell=puzzle.b.cell)] if from_b else []
    if not words:
        raise UnreadableMoveError(joined(" ", tr("That path has no steps."), _FORM))
    return words


def _terminal(word: Word) -> str | None:
    return word.text if word.text in ("a", "b") and not (word.cell or word.side) else None


def _readings(words: list[Word], puzzle: Puzzle) -> Iterator[list[Word]]:
    """Each way to take the start, the most literal first."""
    first = words[0]
    at_terminal = first.cell in (puzzle.a.cell, puzzle.b.cell)
    may_run = first.side is not None and any(word.is_run for word in words)
    if first.cell and (at_terminal or not may_run):
        yield decide_runs(words)
    if may_run or all(word.side for word in words):
        runs = decide_runs([replace(first, cell=None), *words[1:]])
        if may_run or not at_terminal:
            yield runs
            if first.side is puzzle.a.side.opposite and (rest := _without_first_step(runs)):
                yield rest
    elif not first.cell:
        yield words


def _without_first_step(words: list[Word]) -> list[Word]:
    count = words[0].count
    if count is None or count == 1:
        return words[1:]
    return [replace(words[0], count=count - 1), *words[1:]] if count else []


def _misfit(board: Board) -> tuple[bool, bool, int]:
    """How far a reading is from what the counts ask. Anyone can see that, so it leaks nothing."""
    over = [cells - board.puzzle.count_of(line) for line, cells in board.unmet.items()]
    off = sum(map(abs, over)) if board.linked else sum(extra for extra in over if extra > 0)
    return not board.solved, not board.linked, off


def _distance_from_b(words: list[Word], puzzle: Puzzle) -> int:
    """How far from B a refused reading would end: the nearest is the one that was meant."""
    cell = puzzle.a.cell
    for word in words:
        cell = word.cell or (reach(cell, word.side, word.count or 1) if word.side else cell)
    ends = (puzzle.b.cell, puzzle.b.cell.step(puzzle.b.side))
    return min(abs(cell.col - end.col) + abs(cell.row - end.row) for end in ends)
