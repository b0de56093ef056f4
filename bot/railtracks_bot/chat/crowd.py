"""The interactions in hand. Past a limit, saying "busy" at once beats answering everyone late."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from ..play.errors import BusyError

MAX_IN_HAND = 150
LONGEST_WAIT = 100
"""Milliseconds."""


class Crowd:
    def __init__(self) -> None:
        self._in_hand = 0
        self._leaving = False

    @contextmanager
    def admitted(self) -> Iterator[None]:
        if self._leaving:
            raise BusyError("I am restarting. Your game is saved; try again in a moment.")
        if self._in_hand >= MAX_IN_HAND:
            raise BusyError("I am very busy just now, so nothing was changed. Please try again.")
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1

    async def lull(self) -> None:
        """Lets background work give way to players, but never for long."""
        for _ in range(LONGEST_WAIT // 5):
            if self._in_hand > 1:
                await asyncio.sleep(0.005)

    async def leave(self, seconds: float) -> None:
        """Admits nobody more, and waits that long at most for those in hand."""
        self._leaving = True
        for _ in range(int(seconds * 20)):
            if self._in_hand:
                await asyncio.sleep(1 / 20)
