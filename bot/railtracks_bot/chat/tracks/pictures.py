"""A board on a screen, the way its player has chosen to see it."""

from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.store.players import Settings
from railtracks_renderer import Scene, Theme, alt_text, draw_board, text_board


def add_scene(screen: Screen, scene: Scene, settings: Settings) -> Screen:
    if settings.text_board:
        return screen.text(text_board(scene))
    return screen.picture("board.png", draw_board(scene, Theme(settings.theme)), alt_text(scene))
