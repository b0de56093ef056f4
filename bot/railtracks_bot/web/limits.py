"""How much one address may ask for."""

import ipaddress
import time
from collections import OrderedDict
from contextlib import suppress

from aiohttp import web

MAX_BODY = 32 * 1024
PER_SECOND = 20
BURST = 200
HINT_COST = 5
"""A hint takes the server as long as this many other requests."""
_REMEMBERED = 20_000


class Allowances:
    def __init__(self, proxies: int) -> None:
        self._proxies = proxies
        self._paid_until: OrderedDict[str, float] = OrderedDict()

    def spend(self, request: web.Request, cost: int = 1) -> None:
        address, now = self._address(request), time.monotonic()
        paid_until = max(self._paid_until.get(address, now), now) + cost / PER_SECOND
        if paid_until - now > BURST / PER_SECOND:
            raise web.HTTPTooManyRequests(
                reason=f"Over {PER_SECOND} requests a second", headers={"Retry-After": "1"}
            )
        self._paid_until[address] = paid_until
        self._paid_until.move_to_end(address)
        if len(self._paid_until) > _REMEMBERED:
            self._paid_until.popitem(last=False)

    def _address(self, request: web.Request) -> str:
        """Only a peer on a private network can be our proxy, so only its header is believed."""
        with suppress(ValueError):
            address = ipaddress.ip_address(request.remote or "")
            chain = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
            if self._proxies and address.is_private and chain[0]:
                address = ipaddress.ip_address(chain[-self._proxies :][0].strip())
            if isinstance(address, ipaddress.IPv6Address):  # one home has a whole /64
                return str(address.ipv4_mapped or address.packed[:8].hex())
            return str(address)
        return request.remote or ""
