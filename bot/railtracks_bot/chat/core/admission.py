"""The interactions in hand. Past a limit, saying "busy" at once beats answering everyone late."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from railtracks_bot.play.errors import BusyError
from railtracks_engine.messages import tr

MAX_PLAYERS = 150
"""Players are counted, not taps, so that a few who hammer cannot crowd out the rest."""
LONGEST_WAIT = 100
"""Milliseconds."""


class Admission:
    def __init__(self) -> None:
        self._in_hand: Counter[int] = Counter()
        self._leaving = False

    @contextmanager
    def admitted(self, user_id: int) -> Iterator[None]:
        if self._leaving:
            raise BusyError(tr("I am restarting. Your game is saved; try again in a moment."))
        if len(self._in_hand) >= MAX_PLAYERS:
            raise BusyError(
                tr("I am very busy just now, so nothing was changed. Please try again.")
            )
        self._in_hand[user_id] += 1
        try:
            yield
        finally:
            self._in_hand[user_id] -= 1
            if not self._in_hand[user_id]:
                del self._in_hand[user_id]

    async def give_way(self) -> None:
        """Lets background work give way to players, but never for long."""
        for _ in range(LONGEST_WAIT // 5):
            if len(self._in_hand) > 1:
                await asyncio.sleep(0.005)

    async def leave(self, seconds: float) -> None:
        """Admits nobody more, and waits that long at most for those in hand."""
        self._leaving = True
        for _ in range(int(seconds * 20)):
            if self._in_hand:
                await asyncio.sleep(1 / 20)
