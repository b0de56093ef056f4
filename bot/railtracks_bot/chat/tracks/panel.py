"""The controls under a board in play, laid out for a thumb."""

from functools import lru_cache

from discord import ButtonStyle

from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Part, Screen, button
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_engine.grid import Axis, Cell, Line, Side
from railtracks_engine.messages import Text, tr, trc
from railtracks_engine.puzzle import Puzzle

_LARGEST_WITH_KEYS = 8
"""Past this size, a grid has too many loose ends to list, and a column too many cells for keys."""
_KEYS_IN_ROW = 4
_ARROWS = frozenset(Side)

_Row = tuple[Part, ...]

_KEYS = {
    "undo": ("↩️", tr("Undo")),
    "up": ("⬆️", tr("Up")),
    "redo": ("↪️", tr("Redo")),
    "left": ("⬅️", tr("Left")),
    "down": ("⬇️", tr("Down")),
    "right": ("➡️", tr("Right")),
    "cross": ("❌", tr("Mark empty")),
    "dot": ("🔘", tr("Mark track")),
    "clear": ("🧽", tr("Clear cell")),
}
_MORE = (
    Option(
        tr("Cross out finished lines"),
        "cross-finished",
        tr("× in the rest of each line that has its count"),
        "❌",
    ),
    Option(tr("Restart"), "restart", tr("Clear the board; the clock and hints stay"), "🔄"),
    Option(tr("Give up"), "give-up", tr("See the solution and score nothing"), "🏳️"),
    Option(tr("How to play"), "help", tr("The rules, these buttons, and where to start"), "❓"),
    Option(tr("Settings"), "settings", tr("Theme, text board, WASD"), "⚙️"),
)
_LOOSE_END = tr("Loose end")


def add_panel(screen: Screen, game: TracksGame) -> None:
    played, pad, in_words = game.state.game, game.state.pad, game.settings.text_board
    for keys in (
        _top_row(game.id, in_words, played.can_undo, played.can_redo, pad.pen_down),
        *_middle_rows(game.id, in_words),
        _bottom_row(game.id, pad.walling, played.in_pencil),
    ):
        screen.row(*keys)
    # The menus' ids change at each move, or a client may go on showing the last choice.
    parity = game.row.version % 2
    screen.menu(*_go_to(game), "goto", game.id, 0, parity)
    screen.menu(tr("More…"), _MORE, "menu", game.id, parity)


def _top_row(game_id: int, in_words: bool, can_undo: bool, can_redo: bool, pen_down: bool) -> _Row:
    return (
        _key(game_id, "undo", in_words, usable=can_undo),
        _key(game_id, "up", in_words),
        _key(game_id, "redo", in_words, usable=can_redo),
        _worded(game_id, tr("Pen down") if pen_down else tr("Pen up"), "pen", on=pen_down),
    )


def _middle_rows(game_id: int, in_words: bool) -> tuple[_Row, _Row]:
    arrows = (_key(game_id, name, in_words) for name in ("left", "down", "right"))
    marks = (_key(game_id, name, in_words) for name in ("cross", "dot", "clear"))
    return (
        (*arrows, _worded(game_id, tr("Hint"), "hint")),
        (*marks, button(trc("verb", "Type"), "form", game_id)),
    )


def _bottom_row(game_id: int, walling: bool, in_pencil: bool) -> _Row:
    if in_pencil:
        pencil = [
            _worded(game_id, trc("the pencil marks", "Keep"), "keep-pencil"),
            _worded(game_id, trc("the pencil marks", "Drop"), "drop-pencil"),
        ]
    else:
        pencil = [_worded(game_id, tr("Pencil"), "pencil")]
    wall = _worded(game_id, tr("Wall"), "aim-wall", on=walling)
    # Translators: a short key that jumps to the next loose end of track.
    return _worded(game_id, tr("Next end"), "loose-end"), wall, *pencil


def _key(game_id: int, name: str, in_words: bool, *, usable: bool = True) -> Part:
    # Emoji keys are all one width, which keeps the arrows in their cross.
    emoji, words = _KEYS[name]
    return button(
        words if in_words else None,
        *("key", game_id, name),
        emoji=None if in_words else emoji,
        style=ButtonStyle.primary if name in _ARROWS else ButtonStyle.secondary,
        disabled=not usable,
    )


def _worded(game_id: int, label: Text, name: str, *, on: bool = False) -> Part:
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return button(label, "key", game_id, name, style=style)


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


def _go_to(game: TracksGame) -> tuple[Text, list[Option]]:
    """One menu: the loose ends, where most moves begin, and then the columns."""
    puzzle, state = game.state.game.puzzle, game.state
    columns = _columns(puzzle.width)
    if _is_large(puzzle):
        return tr("Go to column…"), columns
    ends = [cell for cell in sorted(state.board.loose_ends) if cell != state.pad.cursor]
    listed = [Option(str(cell), str(cell), _LOOSE_END) for cell in ends]
    return tr("Go to…"), [*listed[: MENU_SIZE - len(columns)], *columns]


@lru_cache
def _columns(width: int) -> list[Option]:
    return [Option(_name(Line(Axis.COLUMN, at)), str(at)) for at in range(width)]


def _name(line: Line) -> Text:
    return tr("{line:capital}", line=line)


def _is_large(puzzle: Puzzle) -> bool:
    return max(puzzle.width, puzzle.height) > _LARGEST_WITH_KEYS
