"""How much one player, or else one address, may ask for."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler

from railtracks_bot.play.costs import Payer, TooFastError
from railtracks_bot.play.installation import Play

from .addresses import Proxies
from .sessions import SignInError, pass_in, read_pass

MAX_BODY = 32 * 1024
AT_ONCE = 3
"""Requests to the API that are served together, so that a slow one does not hold up the page."""
MOST_IN_HAND = 40
"""With those that wait their turn."""

FILE_COST = 0.1
SHARED_FILE_COST = 0.01
"""With the Activity on. A file is asked for without a pass, and a whole room has one address."""


@dataclass
class _Queue:
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(AT_ONCE))
    length: int = 0


class Allowances:
    def __init__(self, play: Play, proxies: Proxies) -> None:
        self._play, self._proxies = play, proxies
        self._queues: dict[Payer, _Queue] = {}

    async def serve_in_turn(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Serves only a few of a payer's requests at a time."""
        payer = self.payer(request)
        queue = self._queues.setdefault(payer, _Queue())
        if queue.length >= MOST_IN_HAND:
            raise TooFastError

        queue.length += 1
        try:
            async with queue.turns:
                return await handler(request)
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[payer]

    def spend(self, request: web.Request, cost: float) -> None:
        if cost:  # Finding the payer checks a signature, which most moves can be spared.
            self._play.costs.charge(self.payer(request), cost)

    def payer(self, request: web.Request) -> Payer:
        """Many players may share an address, as all do in a Discord Activity."""
        if "Authorization" in request.headers:
            with suppress(SignInError):
                return read_pass(self._play, pass_in(request)).user_id
        return self._proxies.client_of(request)
