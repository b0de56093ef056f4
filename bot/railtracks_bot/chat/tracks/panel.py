"""The controls under a board in play, laid out for a thumb."""

from functools import lru_cache

from discord import ButtonStyle

from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Part, Screen, button
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_engine.grid import Axis, Side
from railtracks_engine.messages import Text, tr, trc
from railtracks_engine.puzzle import Puzzle

MAX_GO_TO_MENUS = 3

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
        tr("× in the rest of each line that is met"),
        "❌",
    ),
    Option(tr("Restart"), "restart", tr("Clear the board; the clock and hints stay"), "🔄"),
    Option(tr("Give up"), "give-up", tr("See the solution and score nothing"), "🏳️"),
    Option(tr("How to play"), "help", tr("The rules, these buttons, and where to start"), "❓"),
    Option(tr("Settings"), "settings", tr("Theme, text board, WASD"), "⚙️"),
)
_GO_TO_LINE = {Axis.COLUMN: tr("Go to column…"), Axis.ROW: tr("Go to row…")}


def add_panel(screen: Screen, game: TracksGame) -> None:
    state, in_words = game.state, game.settings.text_board
    usable = {"undo": state.game.can_undo, "redo": state.game.can_redo}

    def key(name: str) -> Part:
        # Emoji keys are all one width, which keeps the arrows in their cross.
        emoji, words = _KEYS[name]
        return button(
            words if in_words else None,
            *("key", game.id, name),
            emoji=None if in_words else emoji,
            style=ButtonStyle.primary if name in tuple(Side) else ButtonStyle.secondary,
            disabled=not usable.get(name, True),
        )

    if state.pad.pen_down:
        pen = button(tr("Pen down"), "key", game.id, "pen", style=ButtonStyle.success)
    else:
        pen = button(tr("Pen up"), "key", game.id, "pen")
    screen.row(key("undo"), key("up"), key("redo"), pen)
    screen.row(key("left"), key("down"), key("right"), button(tr("Hint"), "key", game.id, "hint"))
    screen.row(key("cross"), key("dot"), key("clear"), button(trc("verb", "Type"), "form", game.id))
    # The menus' ids change at each move, or a client may go on showing the last choice.
    parity = game.row.version % 2
    for placeholder, options, route, which in _go_to_menus(state.game.puzzle):
        screen.menu(placeholder, options, route, game.id, which, parity)
    screen.menu(tr("More…"), _MORE, "menu", game.id, parity)


@lru_cache(maxsize=64)
def _go_to_menus(puzzle: Puzzle) -> list[tuple[Text, tuple[Option, ...], str, object]]:
    """Menus of cells, column by column; on a large grid, one of columns and one of rows."""
    menus = -(-len(puzzle.cells) // MENU_SIZE)
    if menus > MAX_GO_TO_MENUS:
        return [(_GO_TO_LINE[axis], _lines(puzzle, axis), "goto-line", axis) for axis in Axis]
    step = min(-(-puzzle.width // menus) * puzzle.height, MENU_SIZE)  # whole columns if they fit
    names = list(map(str, sorted(puzzle.cells)))
    parts = {first: names[first : first + step] for first in range(0, len(names), step)}
    return [
        (
            tr("Go to {first} – {last}", first=part[0], last=part[-1]),
            tuple(Option(name, name) for name in part),
            "goto",
            first,
        )
        for first, part in parts.items()
    ]


def _lines(puzzle: Puzzle, axis: Axis) -> tuple[Option, ...]:
    lines = (line for line in puzzle.lines if line.axis is axis)
    return tuple(Option(tr("{line:capital}", line=line), str(line.at)) for line in lines)
