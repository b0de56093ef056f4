"""A board on a screen, the way the player has chosen to see it."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.store.settings import Settings
from railtracks_renderer import Scene, Theme, alt_text, draw_board, text_board


def scene_screen(ctx: Context, scene: Scene, settings: Settings) -> Screen:
    if settings.text_board:
        return Screen().text(text_board(scene, ctx.language))
    picture = draw_board(scene, Theme(settings.theme))
    return Screen().picture("board.png", picture, alt_text(scene, ctx.language))
