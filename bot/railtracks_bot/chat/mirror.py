"""Shows moves made in the browser on the player's Discord board, while that can be edited."""

import asyncio
from contextlib import suppress

from railtracks_engine.errors import RailTracksError

from ..play.shelf import RAILZ
from .asks import UNDELIVERED, Ask
from .board import show_game
from .client import Bot
from .railz import show_deal


class Mirror:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._moved: dict[int, int] = {}

    def note(self, user_id: int, puzzle_id: int) -> None:
        self._moved[user_id] = puzzle_id

    async def redraw(self) -> None:
        """Once for all of a player's moves since the last call."""
        moved, self._moved = self._moved, {}
        await asyncio.gather(*(self._redraw(*each) for each in moved.items()))

    async def _redraw(self, user_id: int, puzzle_id: int) -> None:
        play = self._bot.play
        with suppress(RailTracksError):
            async with play.turns.of(user_id):
                desk = self._bot.desks.of(user_id)
                if desk.puzzle_id != puzzle_id or (board := desk.live_board) is None:
                    return
                ask = Ask(board, again=True)
                try:
                    if (await play.shelf.get(puzzle_id)).level == RAILZ:
                        await show_deal(ask, await play.railz.look(ask.visitor, puzzle_id))
                    else:
                        await show_game(ask, await play.tracks.look(ask.visitor, puzzle_id))
                except UNDELIVERED:
                    desk.board = None  # most likely dismissed
