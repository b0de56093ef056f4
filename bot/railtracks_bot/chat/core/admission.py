"""The interactions in hand. Past a limit, saying "busy" at once beats answering everyone late."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.games.locks import MAX_WAITING
from railtracks_engine.messages import tr

MAX_PLAYERS = 150
"""Players are counted, not taps, so that a few who hammer cannot crowd out the rest."""
OVERLOAD_LASTS = 1
"""Seconds after someone was turned away."""
LONGEST_WAIT = 100
"""Milliseconds."""
REFUSE_EVERY = 1
"""Seconds between refusals to a player whose queue is full."""
REMEMBERED = 5000
"""Interactions. A repeat comes only from the gateway, just after it has resumed."""


class Admission:
    def __init__(self) -> None:
        self._in_hand: Counter[int] = Counter()
        self._leaving = False
        self._full_at = -float("inf")
        self._refused_at: dict[int, float] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()
        self.catching_up: set[int] = set()
        """Shards that lost the gateway. What they bring until they have resumed may be too old."""
        self.uploads_are_slow = False
        """Whether the last board took long to upload."""

    @property
    def is_overloaded(self) -> bool:
        return time.monotonic() - self._full_at < OVERLOAD_LASTS

    def is_repeat(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def is_flood(self, user_id: int) -> bool:
        """True for what is best ignored, since even refusing it all would slow others down."""
        if self._in_hand[user_id] < MAX_WAITING:
            return False
        now, last = time.monotonic(), self._refused_at.get(user_id)
        if last is not None and now - last < REFUSE_EVERY:
            return True
        self._refused_at[user_id] = now
        return False

    @contextmanager
    def admitted(self, user_id: int) -> Iterator[None]:
        if self._leaving:
            raise BusyError(tr("I am restarting. Your game is saved; try again in a moment."))
        if len(self._in_hand) >= MAX_PLAYERS:
            self._full_at = time.monotonic()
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
                self._refused_at.pop(user_id, None)

    async def give_way(self) -> None:
        """Lets background work give way to players, but never for long."""
        for _ in range(LONGEST_WAIT // 10):
            await asyncio.sleep(0.01)  # once at least, or a batch would all begin at once
            if len(self._in_hand) <= 1:
                break

    async def leave(self, seconds: float) -> None:
        """Admits nobody more, and waits that long at most for those in hand."""
        self._leaving = True
        for _ in range(int(seconds * 20)):
            if self._in_hand:
                await asyncio.sleep(1 / 20)
