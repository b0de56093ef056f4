"""Keeps a player's private messages in order when they tap faster than Discord answers.

Each tap is applied at once, but its picture takes a round trip to arrive, and two requests in
flight can overtake each other. So a player has one answer on its way at a time. The taps that
come meanwhile wait, and of those on one message only the newest is drawn.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Display:
    def __init__(self) -> None:
        self._sending = asyncio.Lock()
        self._newest: tuple[int | None, int] = (None, 0)
        """The message that was tapped last, and that tap's number."""

    @asynccontextmanager
    async def turn(self, message_id: int | None, number: int) -> AsyncIterator[bool]:
        """Waits for earlier answers, and gives whether this one is still worth drawing.

        `message_id` is the message to edit, or None for a new one. Taps are numbered as they come.
        """
        if message_id is not None and number > self._newest[1]:
            self._newest = message_id, number
        async with self._sending:
            if message_id is None or self._newest[0] != message_id or self._newest[1] == number:
                yield True
                return
        yield False
