"""The controls under a board in play, laid out for a thumb.

Discord keeps the foot of a message still, so whatever comes and goes is put above these keys.
"""

from collections.abc import Collection

from discord import ButtonStyle

from railtracks_bot.chat.core.screens import Option, Part, Screen, button
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_engine.grid import Side
from railtracks_engine.messages import Text, tr, trc

from .go_to import add_go_to

_ROWS = (
    ("undo", "up", "redo", "pen"),
    ("left", "down", "right", "hint"),
    ("cross", "dot", "clear", "type"),
    ("loose-end", "aim-wall", "pencil", "tools"),
)
"""Every panel is these rows with some keys left out, so the arrows always make the same cross."""

BASIC = frozenset({*Side, "undo", "hint"})
BEGINNERS = BASIC | {"loose-end", "tools"}
ALL_TOOLS = frozenset({"go-to", "more"}).union(*_ROWS) - {"tools"}

_EMOJI = {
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
_WORDS = {
    "hint": tr("Hint"),
    # Translators: a short key that jumps to the next loose end of track.
    "loose-end": tr("Next end"),
    "aim-wall": tr("Wall"),
    "pencil": tr("Pencil"),
    "keep-pencil": trc("the pencil marks", "Keep"),
    "drop-pencil": trc("the pencil marks", "Drop"),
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
    Option(tr("Fewer tools"), "fewer-tools", tr("Only the arrows, Undo and Hint"), "🧰"),
)
_TAKE_BACK = Option(tr("Take back a player's moves"), "take-back", None, "⏪")


def add_panel(
    screen: Screen, game: TracksGame, tools: Collection[str], *, manages: bool = False
) -> None:
    """`manages` is for whoever opened a shared board, and for admins."""
    pad, played = game.state.pad, game.state.game
    # A tool that is in use must be there to be put down again.
    in_use = {"pen": not pad.pen_down, "aim-wall": pad.walling, "pencil": played.in_pencil}
    for row in _ROWS:
        screen.row(*(_keys(game, name) for name in row if name in tools or in_use.get(name)))
    # The menus' ids change at each move, or a client may go on showing the last choice.
    parity = game.row.version % 2
    if "go-to" in tools:
        add_go_to(screen, game, parity)
    if "more" in tools:
        screen.menu(tr("More…"), [*_MORE, *[_TAKE_BACK] * manages], "menu", game.id, parity)


def add_one_arrow(
    screen: Screen, game: TracksGame, side: Side, route: str, *arguments: object
) -> None:
    """The cross of arrows with only that one alive, for a player who is being led."""
    for row in _ROWS[:2]:
        screen.row(
            *(
                _emoji_key(game, name, route, *arguments, name, usable=name == side)
                for name in row
                if name in BASIC - {"hint"}
            )
        )


def key(
    game: TracksGame, label: Text, name: str, style: ButtonStyle = ButtonStyle.secondary
) -> Part:
    """A worded button for one of the game's actions."""
    return button(label, "key", game.id, name, *seen_on(game), style=style)


def seen_on(game: TracksGame) -> tuple[int, ...]:
    """Ends the ids of a shared board's controls, to say how much of partners' work it shows."""
    sharing = game.state.sharing
    return (sharing.last_by_partners(game.player),) if sharing else ()


def _keys(game: TracksGame, name: str) -> Part | list[Part]:
    pad, played = game.state.pad, game.state.game
    match name:
        case "type":
            return button(trc("verb", "Type"), "form", game.id, *seen_on(game))
        case "tools":
            return button(tr("Tools"), "tools", game.id, emoji="🧰")
        case "pen" if pad.pen_down:
            return key(game, tr("Pen down"), name)
        case "pen":
            return key(game, tr("Pen up"), name, ButtonStyle.success)
        case "aim-wall" if pad.walling:
            return key(game, _WORDS[name], name, ButtonStyle.success)
        case "pencil" if played.in_pencil:
            return [key(game, _WORDS[each], each) for each in ("keep-pencil", "drop-pencil")]
        case _ if name in _WORDS:
            return key(game, _WORDS[name], name)
    usable = {"undo": played.can_undo, "redo": played.can_redo}.get(name, True)
    # Arrows are tapped fast, so their ids stay the same while partners move.
    seen = () if name in tuple(Side) and not pad.walling else seen_on(game)
    return _emoji_key(game, name, "key", game.id, name, *seen, usable=usable)


def _emoji_key(game: TracksGame, name: str, route: str, *arguments: object, usable: bool) -> Part:
    # Emoji keys are all one width, which keeps the arrows in their cross.
    (emoji, words), in_words = _EMOJI[name], game.settings.text_board
    return button(
        words if in_words else None,
        route,
        *arguments,
        emoji=None if in_words else emoji,
        style=ButtonStyle.primary if usable and name in tuple(Side) else ButtonStyle.secondary,
        disabled=not usable,
    )
