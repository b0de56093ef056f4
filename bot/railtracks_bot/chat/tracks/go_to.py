"""The Go to menu: straight to a loose end, or to any cell by way of its column."""

from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Screen, button
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_engine.grid import Axis, Cell, Line
from railtracks_engine.messages import Text, tr
from railtracks_engine.puzzle import Puzzle

_LARGEST_WITH_KEYS = 8
"""Past this size, a grid has too many loose ends to list, and a column too many cells for keys."""
_KEYS_IN_ROW = 4


def add_go_to(screen: Screen, game: TracksGame, parity: int) -> None:
    puzzle, state = game.state.game.puzzle, game.state
    columns = [Option(_name(Line(Axis.COLUMN, at)), str(at)) for at in range(puzzle.width)]
    if _is_large(puzzle):
        screen.menu(tr("Go to column…"), columns, "goto", game.id, 0, parity)
        return
    ends = [cell for cell in sorted(state.board.loose_ends) if cell != state.pad.cursor]
    listed = [Option(str(cell), str(cell), tr("Loose end")) for cell in ends]
    options = [*listed[: MENU_SIZE - len(columns)], *columns]
    screen.menu(tr("Go to…"), options, "goto", game.id, 0, parity)


def add_column(screen: Screen, game: TracksGame, column: int) -> None:
    """The second half of Go to: which cell of the column."""
    puzzle = game.state.game.puzzle
    cells = [Cell(column, row) for row in range(puzzle.height)]
    if _is_large(puzzle):
        rows = (Option(_name(Line(Axis.ROW, cell.row)), str(cell)) for cell in cells)
        screen.menu(tr("Go to row…"), rows, "goto", game.id, "row", column)
    else:
        keys = [button(str(cell), "goto-cell", game.id, cell) for cell in cells]
        screen.text(tr("Go to which cell?"))
        for first in range(0, len(keys), _KEYS_IN_ROW):
            screen.row(*keys[first : first + _KEYS_IN_ROW])
    screen.row(button(tr("Cancel"), "game", game.id))


def _name(line: Line) -> Text:
    return tr("{line:capital}", line=line)


def _is_large(puzzle: Puzzle) -> bool:
    return max(puzzle.width, puzzle.height) > _LARGEST_WITH_KEYS
