"""Keeps requests under Discord's 50 a second, which discord.py does not do by itself.

It sits under discord.py's HTTP client, so that the library's own retries are paced as well.
"""

import asyncio
import time

import aiohttp

PER_SECOND = 44
"""The margin is for requests that leave evenly and arrive bunched."""
_EXEMPT = ("/interactions/", "/webhooks/")


class Pace:
    """`share` is this process's part of the installation's allowance."""

    def __init__(self, share: float = 1) -> None:
        self._gap = 1 / (PER_SECOND * share)
        self._next = 0.0
        self._turn = asyncio.Lock()

    async def wait(self) -> None:
        async with self._turn:
            if (early := self._next - time.monotonic()) > 0:
                await asyncio.sleep(early)
            # A late request is made up for by one gap at most, so a stall brings no burst.
            self._next = max(self._next + self._gap, time.monotonic())

    def trace(self) -> aiohttp.TraceConfig:
        async def before(
            _session: object, _context: object, request: aiohttp.TraceRequestStartParams
        ) -> None:
            if not any(part in request.url.raw_path for part in _EXEMPT):
                await self.wait()

        config = aiohttp.TraceConfig()
        config.on_request_start.append(before)
        return config
