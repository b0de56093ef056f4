"""Open connections, kept few enough that the rest of the bot always has file descriptors.

A connection is idle until it has sent a whole request, and again once that is answered. An idle
one is closed after a while, or sooner if its place is needed.
"""

from __future__ import annotations

import asyncio
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

from .addresses import Proxies, home_of

MAX_CONNECTIONS = 4096
PER_ADDRESS = 64
"""Not for the proxy, through which everyone comes."""
IDLE_SECONDS = 15.0
BACKLOG = 100
"""Up to three times this many can be accepted before any is closed to make room."""


def most_connections() -> int:
    """Half of the process's file descriptors, after asking the system for as many as are of use."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = 2 * MAX_CONNECTIONS
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if each < 0 else min(each, wanted) for each in limits)  # < 0 is no limit
    if soft < hard:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, limits[1]))
            soft = hard
    return soft // 2


class Connections:
    def __init__(self, most: int, proxies: Proxies) -> None:
        self.most, self._proxies = most, proxies
        self._homes: dict[asyncio.Transport, str | None] = {}
        self._by_home: Counter[str | None] = Counter()
        self._idle: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        """The longest idle is first."""

    def watching(self, serve: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        return lambda: _Watched(self, serve())

    @contextmanager
    def in_use(self, transport: asyncio.Transport | None) -> Iterator[None]:
        self._wake(transport)
        try:
            yield
        finally:
            if transport is not None and transport in self._homes:
                self._rest(transport)

    def admit(self, transport: asyncio.Transport) -> None:
        """If all the others are in use, it is the newcomer that is closed."""
        peer = (transport.get_extra_info("peername") or [""])[0]
        home = self._homes[transport] = None if self._proxies.include(peer) else home_of(peer)
        self._by_home[home] += 1
        self._rest(transport)
        if home and self._by_home[home] > PER_ADDRESS:
            self._close(next(each for each in self._idle if self._homes[each] == home))
        elif len(self._homes) > self.most:
            self._close(next(iter(self._idle)))

    def forget(self, transport: asyncio.Transport) -> None:
        self._wake(transport)
        if transport in self._homes:
            home = self._homes.pop(transport)
            self._by_home[home] -= 1
            if not self._by_home[home]:
                del self._by_home[home]

    def _rest(self, transport: asyncio.Transport) -> None:
        loop = asyncio.get_running_loop()
        self._idle[transport] = loop.call_later(IDLE_SECONDS, self._close, transport)

    def _wake(self, transport: asyncio.Transport | None) -> None:
        if transport is not None and (timer := self._idle.pop(transport, None)):
            timer.cancel()

    def _close(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()


class _Watched(asyncio.Protocol):
    """aiohttp does not say when a connection opens or closes, so this stands in front of it."""

    def __init__(self, connections: Connections, inner: asyncio.Protocol) -> None:
        self._connections, self._inner = connections, inner

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(transport)
        self._connections.admit(self._transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
