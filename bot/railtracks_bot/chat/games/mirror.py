"""Shows moves made elsewhere on a player's Discord board, while that can still be edited."""

import asyncio
from contextlib import suppress

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.replies import UNDELIVERED
from railtracks_bot.chat.core.sessions import ShownBoard, usable
from railtracks_engine.errors import RailTracksError

from .opening import board_of

GAP, SPREAD = 0.1, 2
"""Seconds between two redraws, and from the first to the last at most."""


class Mirror:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._versions: dict[int, int] = {}

    def note(self, game_id: int, version: int) -> None:
        """Follows the game service's events."""
        self._versions[game_id] = max(version, self._versions.get(game_id, 0))

    async def redraw(self) -> None:
        """Redraws each board once for all of its game's changes since the last call."""
        versions, self._versions = self._versions, {}
        showing = self._bot.sessions.showing(versions) if versions else []
        behind = [
            (user, board) for user, board in showing if board.version < versions[board.game_id]
        ]
        # They are spread out, or all the boards of a busy shared game would be drawn before a move.
        gap = min(GAP, SPREAD / max(len(behind), 1))
        await asyncio.gather(
            *(
                self._redraw(user_id, board, versions[board.game_id], n * gap)
                for n, (user_id, board) in enumerate(behind)
            )
        )

    async def _redraw(self, user_id: int, board: ShownBoard, version: int, delay: float) -> None:
        await asyncio.sleep(delay)
        session = self._bot.sessions.of(user_id)
        if session.board is not board or self._bot.admission.is_serving(user_id):
            # The player's own answer may show the change, or may be a screen that must stay.
            self.note(board.game_id, version)
            return
        if not usable(board.interaction):
            return
        ctx = Context(board.interaction, redraws=board)
        with suppress(RailTracksError):
            game = await ctx.play.games.load(ctx.visitor, board.game_id)
            try:
                await board_of(game).show(ctx, game)
            except UNDELIVERED:
                if session.board is board:
                    session.board = None  # It has most likely been dismissed.
