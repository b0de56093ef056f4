"""The controls under a board in play, laid out for a thumb."""

from functools import lru_cache

from discord import ButtonStyle, SelectOption

from railtracks_bot.chat.core.screens import Item, Screen, button
from railtracks_bot.play.games.tracks import View
from railtracks_engine.grid import Axis
from railtracks_engine.puzzle import Puzzle

MENU_SIZE = 25
MAX_GO_TO_MENUS = 3

_KEYS = {
    "undo": ("↩️", "Undo"),
    "up": ("⬆️", "Up"),
    "redo": ("↪️", "Redo"),
    "left": ("⬅️", "Left"),
    "down": ("⬇️", "Down"),
    "right": ("➡️", "Right"),
    "cross": ("❌", "Mark empty"),
    "dot": ("🔘", "Mark track"),
    "clear": ("🧽", "Clear cell"),
}
_ARROWS = ("up", "down", "left", "right")
_MORE = {
    "cross-finished": ("❌", "Cross out finished lines", "× in the rest of each line that is met"),
    "restart": ("🔄", "Restart", "Clear the board; the clock and hints stay"),
    "give-up": ("🏳️", "Give up", "See the solution and score nothing"),
    "help": ("❓", "How to play", "The rules, these buttons, and where to start"),
    "settings": ("⚙️", "Settings", "Theme, text board, WASD"),
}


def add_panel(screen: Screen, view: View) -> None:
    seat, game, pad = view.seat, view.sitting.game, view.sitting.pad
    state = (game.can_undo, game.can_redo, pad.pen_down, seat.settings.text_board)
    menus = _menus(game.puzzle, seat.entry.id, seat.record.version % 2)
    screen.items += _keys(seat.entry.id, *state) + menus


# Building the controls takes as long as drawing the board, and they are the same for everyone.
@lru_cache(maxsize=64)
def _keys(
    puzzle_id: int, can_undo: bool, can_redo: bool, pen_down: bool, in_words: bool
) -> list[Item]:
    screen, usable = Screen(), {"undo": can_undo, "redo": can_redo}

    def key(name: str) -> Item:
        # Emoji keys are all one width, which keeps the arrows in their cross.
        emoji, words = _KEYS[name]
        return button(
            words if in_words else None,
            *("pad", puzzle_id, name),
            emoji=None if in_words else emoji,
            style=ButtonStyle.primary if name in _ARROWS else ButtonStyle.secondary,
            disabled=not usable.get(name, True),
        )

    pen_style = ButtonStyle.success if pen_down else ButtonStyle.secondary
    pen = button("Pen down" if pen_down else "Pen up", "pad", puzzle_id, "pen", style=pen_style)
    screen.row(key("undo"), key("up"), key("redo"), pen)
    screen.row(key("left"), key("down"), key("right"), button("Hint", "pad", puzzle_id, "hint"))
    screen.row(key("cross"), key("dot"), key("clear"), button("Type", "type", puzzle_id))
    return screen.items


@lru_cache(maxsize=32)
def _menus(puzzle: Puzzle, puzzle_id: int, beat: int) -> list[Item]:
    """`beat` changes their ids at each move, or a client may go on showing the last choice."""
    screen = Screen()
    _add_go_to(screen, puzzle, puzzle_id, beat)
    more = (
        SelectOption(value=name, emoji=emoji, label=label, description=description)
        for name, (emoji, label, description) in _MORE.items()
    )
    return screen.menu("More…", more, "more", puzzle_id, beat).items


def _add_go_to(screen: Screen, puzzle: Puzzle, puzzle_id: int, beat: int) -> None:
    """Menus of cells, column by column; on a large grid, one of columns and one of rows."""
    menus = -(-len(puzzle.cells) // MENU_SIZE)
    if menus > MAX_GO_TO_MENUS:
        for axis in Axis:
            lines = [line for line in puzzle.lines if line.axis is axis]
            options = (SelectOption(label=str(n).capitalize(), value=str(n.at)) for n in lines)
            screen.menu(f"Go to {axis}…", options, "go-line", puzzle_id, axis, beat)
        return
    step = min(-(-puzzle.width // menus) * puzzle.height, MENU_SIZE)  # whole columns if they fit
    cells = sorted(puzzle.cells)
    for first in range(0, len(cells), step):
        names = list(map(str, cells[first : first + step]))
        options = (SelectOption(label=name, value=name) for name in names)
        screen.menu(f"Go to {names[0]} – {names[-1]}", options, "go", puzzle_id, first, beat)
