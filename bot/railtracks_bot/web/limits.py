"""How much one player, or else one address, may ask for."""

import asyncio
import ipaddress
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler

from railtracks_bot.play.costs import Payer, TooFastError
from railtracks_bot.play.installation import Play

from .links import BadLinkError, holder_of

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
    def __init__(self, play: Play, proxies: int) -> None:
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
        self._play.costs.charge(self.payer(request), cost)

    def payer(self, request: web.Request) -> Payer:
        """Many players may share an address, as all do in a Discord Activity."""
        if "Authorization" in request.headers:
            with suppress(BadLinkError):
                return holder_of(self._play, request).visitor.user_id
        peer = request.remote or ""
        chain = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        if self._proxies and chain[0] and may_be_proxy(peer):
            return home_of(chain[-self._proxies :][0].strip()) or peer
        return home_of(peer) or peer


def may_be_proxy(peer: str) -> bool:
    """Only a peer on a private network can be our proxy."""
    with suppress(ValueError):
        return ipaddress.ip_address(peer).is_private
    return False


def home_of(text: str) -> str | None:
    """The address or, for IPv6, the /64 that one home has. None if it is no address."""
    with suppress(ValueError):
        address = ipaddress.ip_address(text)
        if isinstance(address, ipaddress.IPv6Address):
            return str(address.ipv4_mapped or address.packed[:8].hex())
        return str(address)
    return None
