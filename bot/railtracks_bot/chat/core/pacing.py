"""Requests to Discord: under 50 a second, held during a global rate limit, and never endless.

All this sits under discord.py's callers, so no feature need think of it, and any request may be
cancelled. Answers to interactions have no rate limit, and their deadlines are in `replies`.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

import aiohttp
import discord
from cachetools import TTLCache

from railtracks_bot import alerts

PER_SECOND = 44
"""The margin is for requests that leave evenly and arrive bunched."""
DEADLINE = 120
"""Seconds for a request, with its wait for a turn and discord.py's retries."""
STUCK_AFTER = 30
"""Seconds for which requests may wait, with none answered, before the host is alerted."""
STUCK_REMEMBERED = 20 * 60
"""Seconds that the alert stands if nothing more is asked. A post is retried sooner."""

OLD_AFTER = timedelta(minutes=55)
OLD_EDITS, OLD_EDITS_SECONDS = 3, 7
"""Discord takes three edits in six seconds, in each channel, of messages that are an hour old."""

_ALERT = "requests to Discord"
_EXEMPT = ("/interactions/", "/webhooks/")


class Pace:
    """`share` is this process's part of the installation's allowance."""

    def __init__(self, share: float = 1) -> None:
        self._gap = 1 / (PER_SECOND * share)
        self._next = 0.0
        self._turn = asyncio.Lock()

    async def wait(self) -> None:
        async with self._turn:
            while (early := self._next - time.monotonic()) > 0:
                due = self._next
                await asyncio.sleep(early)
                if due == self._next:  # else a rate limit has put it off
                    break
            # A late request is made up for by one gap at most, so a stall brings no burst.
            self._next = max(self._next + self._gap, time.monotonic())

    def trace(self) -> aiohttp.TraceConfig:
        async def before(_: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
            if _is_limited(sent.url.raw_path) and "Upgrade" not in sent.headers:  # the gateway
                await self.wait()

        async def after(_: object, __: object, sent: aiohttp.TraceRequestEndParams) -> None:
            if sent.response.status == 429 and _is_limited(sent.url.raw_path):
                with suppress(ValueError, LookupError, TypeError):  # a proxy's page, say
                    limit = await sent.response.json(content_type=None)
                    if limit["global"]:
                        self._next = max(self._next, time.monotonic() + limit["retry_after"])

        config = aiohttp.TraceConfig()
        config.on_request_start.append(before)
        config.on_request_end.append(after)
        return config


def _is_limited(path: str) -> bool:
    return not any(part in path for part in _EXEMPT)


class OldEdits:
    """Keeps edits of old messages under their limit, which no header announces."""

    def __init__(self) -> None:
        self._recent: TTLCache[int, int] = TTLCache(10_000, OLD_EDITS_SECONDS)

    def admit(self, message: discord.PartialMessage) -> bool:
        if discord.utils.utcnow() - message.created_at < OLD_AFTER:
            return True
        count = self._recent.get(message.channel.id, 0)
        if count < OLD_EDITS:
            self._recent[message.channel.id] = count + 1
        return count < OLD_EDITS


class Watchdog:
    """Gives each request a deadline, and raises an alert while none is getting through."""

    def __init__(self) -> None:
        self._waiting = 0
        self._timer: asyncio.TimerHandle | None = None

    async def watch(self, request: Callable[..., Awaitable[Any]], *args: Any, **named: Any) -> Any:
        self._waiting += 1
        if self._waiting == 1:
            self._after(STUCK_AFTER, self._report)
        answered = False
        try:
            async with asyncio.timeout(DEADLINE):
                result = await request(*args, **named)
            answered = True
            return result
        except discord.HTTPException as refusal:
            answered = refusal.status != 429
            raise
        finally:
            self._waiting -= 1
            if answered:
                alerts.clear(_ALERT)
            if not self._waiting:
                self._after(STUCK_REMEMBERED, lambda: alerts.clear(_ALERT))
            elif answered:
                self._after(STUCK_AFTER, self._report)

    def _report(self) -> None:
        alerts.report(
            _ALERT,
            f"Requests to Discord have been stuck for over {STUCK_AFTER} s, so posts are late. "
            "It is down, out of reach, or limiting this bot's rate.",
        )

    def _after(self, seconds: float, act: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, act)
