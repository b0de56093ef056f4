"""Taking turns: a queue for each player, address or game, which lasts only while it is in use."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import inf
from typing import TypeVar
from weakref import WeakValueDictionary

from railtracks_engine.messages import tr

from .errors import BusyError

_Key = TypeVar("_Key")


def still_working() -> BusyError:
    return BusyError(tr("I am still working on your last request. Try again after it."))


class Queues:
    """Each serves `at_once` in order of arrival. Once it holds `most`, it raises `refusal()`."""

    def __init__(
        self, at_once: int = 1, most: float = inf, refusal: Callable[[], BusyError] = still_working
    ) -> None:
        self._at_once, self._most, self._refusal = at_once, most, refusal
        self._lengths: Counter[Hashable] = Counter()
        self._turns: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, key: Hashable) -> AsyncIterator[None]:
        if self._lengths[key] >= self._most:
            raise self._refusal()
        with counted(self._lengths, key):
            async with self._turns.setdefault(key, asyncio.Semaphore(self._at_once)):
                yield


@contextmanager
def counted(counts: Counter[_Key], key: _Key) -> Iterator[None]:
    """Counts the key once more while the block runs. A key that falls to 0 is dropped."""
    counts[key] += 1
    try:
        yield
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
