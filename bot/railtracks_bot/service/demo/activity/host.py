"""The stand-in host's routes, and the Discord that vouches for the demo's members."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from importlib.resources import files

from aiohttp import web

from railtracks_bot.web.activity.discord_api import BadCodeError, Instance, Location, User
from railtracks_bot.web.activity.routes import STAND_IN_ORIGINS

HOST_PATH = "/stand-in/"
INSTANCE = "i-stand-in"

_FILES = {
    "": "text/html",
    "host.js": "text/javascript",
    "host.css": "text/css",
    "relay.html": "text/html",
    "relay.js": "text/javascript",
}
_POLICY = f"default-src 'self'; frame-src {STAND_IN_ORIGINS}; frame-ancestors 'self'"


def host_routes(names: Iterable[str], authorize: Callable[[str], str]) -> list[web.RouteDef]:
    """`authorize` gives a new code for the member of that name."""

    async def members(_request: web.Request) -> web.Response:
        return web.json_response({"names": list(names), "instance": INSTANCE})

    async def code(request: web.Request) -> web.Response:
        if (name := request.query.get("name", "")) not in names:
            raise web.HTTPNotFound
        return web.json_response({"code": authorize(name)})

    return [
        *(web.get(HOST_PATH + name, partial(_file, name)) for name in _FILES),
        web.get(f"{HOST_PATH}members", members),
        web.post(f"{HOST_PATH}authorize", code),
    ]


async def _file(name: str, _request: web.Request) -> web.Response:
    text = (files(__package__) / (name or "host.html")).read_text("utf-8")
    headers = {"Content-Security-Policy": _POLICY}
    return web.Response(text=text, content_type=_FILES[name], headers=headers)


class SimulatedDiscord:
    """Answers for Discord's API. All of its members are in one instance of the Activity."""

    application_id = 1

    def __init__(self, members: dict[str, int], server_id: int, channel_id: int) -> None:
        self._members, self._codes = members, dict[str, str]()
        self._location = Location(guild_id=server_id, channel_id=channel_id)

    def authorize(self, name: str) -> str:
        self._codes[code := secrets.token_hex(16)] = name
        return code

    async def identify(self, code: str) -> tuple[User, str]:
        if (name := self._codes.pop(code, None)) is None:
            raise BadCodeError
        return User(id=self._members[name], username=name, locale="en"), "simulated"

    async def instance(self, instance_id: str) -> Instance | None:
        found = Instance(location=self._location, users=list(self._members.values()))
        return found if instance_id == INSTANCE else None
