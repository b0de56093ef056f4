"""Shows moves made elsewhere on a player's Discord board, while that can still be edited."""

import asyncio
from contextlib import suppress

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import UNDELIVERED, Context
from railtracks_bot.chat.core.sessions import usable
from railtracks_engine.errors import RailTracksError

from .opening import board_of

GAP, SPREAD = 0.1, 2
"""Seconds between two redraws, and from the first to the last at most."""


class Mirror:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._versions: dict[int, int] = {}

    def note(self, game_id: int, version: int) -> None:
        """A follower of the game service's events."""
        self._versions[game_id] = max(version, self._versions.get(game_id, 0))

    async def redraw(self) -> None:
        """Once for all of a game's changes since the last call."""
        versions, self._versions = self._versions, {}
        behind = self._bot.sessions.behind(versions)
        # Spread out, or the boards of one busy shared game would all be drawn before any move.
        gap = min(GAP, SPREAD / max(len(behind), 1))
        redraws = (self._redraw(user_id, versions, n * gap) for n, user_id in enumerate(behind))
        await asyncio.gather(*redraws)

    async def _redraw(self, user_id: int, versions: dict[int, int], delay: float) -> None:
        await asyncio.sleep(delay)
        with suppress(RailTracksError):
            async with self._bot.play.locks.of(user_id):
                session = self._bot.sessions.of(user_id)
                board = usable(session.board)
                # The player's own answer may have caught up while this waited for the lock.
                if board is None or versions.get(session.game_id, 0) <= session.version:
                    return
                ctx = Context(board, again=True)
                game = await ctx.play.games.load(ctx.visitor, session.game_id)
                try:
                    await board_of(game).show(ctx, game)
                except UNDELIVERED:
                    session.board = None  # most likely dismissed
