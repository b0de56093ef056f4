"""X-Forwarded-For is believed only where a proxy can exist."""

from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from railtracks_bot.config import Config
from railtracks_bot.web.addresses import Proxies

CLAIMED = "203.0.113.9"


@pytest.mark.parametrize(
    ("settings", "peer", "believed"),
    [
        ({}, "127.0.0.1", True),
        ({}, "::ffff:127.0.0.1", True),
        ({}, "192.168.1.7", False),
        ({"public_url": "http://192.168.1.2:8080"}, "192.168.1.7", False),
        ({"public_url": "http://rail.example.org"}, "192.168.1.7", True),
        ({"public_url": "https://rail.example.org"}, "172.17.0.1", True),
        ({"public_url": "https://rail.example.org"}, "8.8.8.8", False),
        ({"public_url": "https://rail.example.org", "web_proxies": 0}, "127.0.0.1", False),
    ],
)
def test_whose_request_it_is(settings, peer, believed):
    transport = Mock(get_extra_info={"peername": (peer, 50_000)}.get)
    headers = {"X-Forwarded-For": f"10.0.0.1, {CLAIMED}"}
    request = make_mocked_request("GET", "/", headers, transport=transport)
    assert Proxies.of(Config(**settings)).client_of(request) == (CLAIMED if believed else peer)
