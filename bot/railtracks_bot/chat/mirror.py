"""Shows moves made in the browser on the player's Discord board, while that can be edited."""

import asyncio
from contextlib import suppress

from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_engine.errors import RailTracksError

from .client import Bot
from .core.context import UNDELIVERED, Context
from .railz.board import show_deal
from .tracks.board import show_game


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
            async with play.locks.of(user_id):
                session = self._bot.sessions.of(user_id)
                if session.puzzle_id != puzzle_id or (board := session.live_board) is None:
                    return
                ctx = Context(board, again=True)
                try:
                    if (await play.pool.get(puzzle_id)).level == RAILZ:
                        await show_deal(ctx, await play.railz.look(ctx.visitor, puzzle_id))
                    else:
                        await show_game(ctx, await play.tracks.look(ctx.visitor, puzzle_id))
                except UNDELIVERED:
                    session.board = None  # most likely dismissed
