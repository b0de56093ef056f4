"""While others are playing, each person gets only a share of the processor."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar

from cachetools import LRUCache

SHARE = 0.1
FREE_WORK = 0.02
"""Seconds of work that a person can have at once, before their share holds them back."""
LONGEST_PAUSE = 1
"""Seconds. Work that happened to fall on one person, such as loading a language, is forgiven."""
LATELY = 2
"""Seconds for which someone who has been served counts as playing."""

_REMEMBERED = 20_000

_Result = TypeVar("_Result")

_served: ContextVar[Hashable] = ContextVar("served", default=None)


class Fairness:
    """A person is a player's id or a guest's address. With a `share` of 1, nobody ever waits."""

    def __init__(self, share: float = 1, work_done: Callable[[], float] = time.thread_time) -> None:
        self._share, self._work_done = share, work_done
        self._paid_at: LRUCache[Hashable, float] = LRUCache(_REMEMBERED)
        """When each person's share will have made up for their work."""
        self._latest: Hashable = None
        self._latest_at = self._other_at = -float("inf")

    def is_crowded(self) -> bool:
        """Whether two people have been served lately."""
        return time.monotonic() - self._other_at < LATELY

    def pause(self, person: Hashable) -> float:
        """Seconds until they are within their share."""
        ahead = self._paid_at.get(person, 0) - time.monotonic()
        return max(ahead - FREE_WORK / self._share, 0) if self.is_crowded() else 0

    async def wait(self, person: Hashable) -> None:
        """Call it where no lock is held that others need."""
        while pause := self.pause(person):  # noqa: ASYNC110
            await asyncio.sleep(pause)

    @types.coroutine
    def metered(
        self, person: Hashable, work: Coroutine[Any, Any, _Result]
    ) -> Generator[Any, Any, _Result]:
        """Awaits `work`, and charges for the processor time it takes between its own waits."""
        resume: Callable[[Any], Any] = work.send
        given: Any = None
        while True:
            began, outer = self._work_done(), _served.set(person)
            try:
                awaited = resume(given)
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                _served.reset(outer)
                self._charge(person, self._work_done() - began)
            try:
                resume, given = work.send, (yield awaited)
            except BaseException as thrown:
                resume, given = work.throw, thrown

    def charge_served(self, seconds: float) -> None:
        """For work that another process did, for whoever is being metered."""
        if (person := _served.get()) is not None:
            self._charge(person, seconds)

    def _charge(self, person: Hashable, seconds: float) -> None:
        now = time.monotonic()
        if person != self._latest:
            self._latest, self._other_at = person, self._latest_at
        self._latest_at = now
        paid_at = max(self._paid_at.get(person, 0), now - seconds) + seconds / self._share
        self._paid_at[person] = min(paid_at, now + FREE_WORK / self._share + LONGEST_PAUSE)
