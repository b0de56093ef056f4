"""A board and its hint on a screen, the way the player has chosen to see them."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.store.players import Settings
from railtracks_renderer import Scene, Theme, alt_text, draw_board, text_board


def scene_screen(ctx: Context, scene: Scene, settings: Settings) -> Screen:
    if settings.text_board:
        return Screen().text(text_board(scene, ctx.language))
    picture = draw_board(scene, Theme(settings.theme))
    return Screen().picture("board.png", picture, alt_text(scene, ctx.language))


def steps_text(hint: str) -> str:
    """Markdown would run a hint's conclusion into its last numbered step."""
    steps, _, conclusion = hint.rpartition("\n")
    return f"{steps}\n\n**{conclusion}**" if steps.startswith("1. ") else hint
