"""The interactions in hand. Past a limit, saying "busy" at once beats answering everyone late."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cachetools import LRUCache, TTLCache

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.queues import counted
from railtracks_engine.messages import tr

MAX_WORKING = 300
"""Players whose answers are being worked out. Those that only wait for Discord are not counted."""
OVERLOAD_LASTS = 1
"""Seconds after someone was turned away."""
LONGEST_GIVING_WAY = 0.1
"""Seconds."""
REFUSE_EVERY = 1
"""Seconds between refusals to a player who is asking too fast."""
REMEMBERED = 5000
"""Interactions. A repeat comes only from the gateway, just after it has resumed."""


class Admission:
    def __init__(self) -> None:
        self._in_hand: Counter[int] = Counter()
        self._working: Counter[int] = Counter()
        self._leaving = False
        self._full_at = -float("inf")
        self._refused: TTLCache[int, bool] = TTLCache(REMEMBERED, REFUSE_EVERY)
        self._seen: LRUCache[int, bool] = LRUCache(REMEMBERED)
        self.catching_up: set[int] = set()
        """Shards that lost the gateway. What they bring until they have resumed may be too old."""
        self.uploads_are_slow = False
        """Whether the last board took long to upload."""

    @property
    def is_overloaded(self) -> bool:
        return time.monotonic() - self._full_at < OVERLOAD_LASTS

    def is_serving(self, user_id: int) -> bool:
        return user_id in self._in_hand

    def is_repeat(self, interaction_id: int) -> bool:
        seen = interaction_id in self._seen
        self._seen[interaction_id] = True
        return seen

    def may_refuse(self, user_id: int) -> bool:
        """Most of a flood goes unanswered, since even refusing it all would slow others down."""
        if user_id in self._refused:
            return False
        self._refused[user_id] = True
        return True

    @contextmanager
    def admitted(self, user_id: int) -> Iterator[Callable[[], None]]:
        """Gives a function to call once nothing is left but to wait for Discord."""
        if self._leaving:
            raise BusyError(tr("I am restarting. Your game is saved; try again in a moment."))
        # Whoever is being served may go on, so that a run of taps is not broken in the middle.
        if len(self._working) >= MAX_WORKING and not self.is_serving(user_id):
            self._full_at = time.monotonic()
            raise BusyError(
                tr("I am very busy just now, so nothing was changed. Please try again.")
            )
        with counted(self._in_hand, user_id), ExitStack() as work:
            work.enter_context(counted(self._working, user_id))
            yield work.close

    async def give_way(self) -> None:
        """Lets background work give way to players, but never for long."""
        for _ in range(10):
            # It pauses at least once, or a whole batch would begin in one pass of the event loop.
            await asyncio.sleep(LONGEST_GIVING_WAY / 10)
            if len(self._working) <= 1:
                break

    async def leave(self, seconds: float) -> None:
        """Admits nobody more, and waits that long at most for those in hand."""
        self._leaving = True
        for _ in range(int(seconds * 20)):
            if self._in_hand:
                await asyncio.sleep(1 / 20)
