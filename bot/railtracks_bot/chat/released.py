"""Control ids that earlier releases sent. They name a puzzle where today's name a game."""

from railtracks_bot.play import released

from .core.context import Context

# For each old route: today's, and which of the old arguments is the puzzle.
_ROUTES = {
    "board": ("game", 0),
    "go": ("goto", 0),
    "go-line": ("goto-line", 0),
    "more": ("menu", 0),
    "pad": ("key", 0),
    "railz-board": ("game", 0),
    "railz-place": ("tile", 0),
    "railz-rules": ("railz-help", 0),
    "share": ("share-game", 0),
    "steps": ("walk", 0),
    "switch": ("set", 2),
    "theme": ("set-theme", 0),
    "type": ("form", 0),
    "typed": ("form-sent", 0),
}


async def brought_up_to_date(
    ctx: Context, name: str, arguments: list[str]
) -> tuple[str, list[str]]:
    if name not in _ROUTES:
        return name, arguments
    if name == "share":  # it named the kind of game first
        arguments = arguments[1:]
    route, at = _ROUTES[name]
    if puzzle := "".join(arguments[at : at + 1]):
        game_id = await released.game_of_puzzle(ctx.play.database, ctx.visitor.user_id, int(puzzle))
        arguments = [*arguments[:at], str(game_id), *arguments[at + 1 :]]
    return route, arguments
