"""Whose request it is: the peer's, or that of whoever the host's proxy names."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web
from yarl import URL

from railtracks_bot.config import Config


@dataclass(frozen=True)
class Proxies:
    count: int
    """How many of the host's proxies add to X-Forwarded-For."""
    elsewhere: bool
    """Whether one can stand on another machine, or outside this container."""

    @classmethod
    def of(cls, config: Config) -> "Proxies":
        """We speak no TLS, so only a proxy can give the board HTTPS, or another port."""
        public = URL(config.public_url)
        is_direct = public.scheme != "https" and public.port in (None, config.web_port)
        return cls(config.web_proxies, elsewhere=not is_direct)

    def include(self, peer: str) -> bool:
        with suppress(ValueError):
            address = _unmapped(peer)
            return self.count > 0 and (
                address.is_loopback or (self.elsewhere and address.is_private)
            )
        return False

    def client_of(self, request: web.Request) -> str:
        peer = request.remote or ""
        chain = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        if chain[0] and self.include(peer):
            return home_of(chain[-self.count :][0].strip()) or peer
        return home_of(peer) or peer


def home_of(text: str) -> str | None:
    """Gives the address or, for IPv6, the /64 that one home has. None if it is no address."""
    with suppress(ValueError):
        address = _unmapped(text)
        return address.packed[:8].hex() if address.version == 6 else str(address)
    return None


def _unmapped(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text)
    return (address.ipv4_mapped or address) if address.version == 6 else address
