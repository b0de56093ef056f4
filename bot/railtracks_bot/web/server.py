"""The web server: its routes, the headers on every answer, and refusals as JSON."""

import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

import pydantic
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.errors import BusyError, NoGameError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import tr

from .games import GuestRoutes, PlayerRoutes, language_of
from .limits import MAX_BODY, Allowances
from .links import BadLinkError, pass_for
from .pages import add_pages

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STATUSES = ((BadLinkError, 401), (NoGameError, 410), (BusyError, 503), (RailTracksError, 400))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    play: Play
    url: str

    def link(self, visitor: Visitor, game_id: int) -> str:
        """After the #, the pass is in no request line, and so in no proxy's log or referrer."""
        return f"{self.url}/#pass={pass_for(self.play, visitor, game_id)}"


@asynccontextmanager
async def serving(play: Play, config: Config, *, guests: bool = False) -> AsyncIterator[Site]:
    allowances = Allowances(config.web_proxies)
    app = web.Application(middlewares=[_guard(allowances)], client_max_size=MAX_BODY)
    app.on_response_prepare.append(_add_headers)
    add_pages(app)
    players = PlayerRoutes(play, allowances)
    app.add_routes([web.get("/api/game", players.look), web.post("/api/game", players.act)])
    app.add_routes([web.get("/api/identity", partial(_identity, play))])
    if guests:
        routes = GuestRoutes(play, allowances)
        app.add_routes([web.get("/api/guest", routes.days), web.post("/api/guest", routes.act)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3, auto_decompress=False)
    await runner.setup()
    try:
        local = await _listen(runner, config.web_host, config.web_port)
        yield Site(play, config.public_url or local)
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> str:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise HostError(f"The board cannot be served on {host}:{port}: {cause}.") from None
    url = f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    log.info("Serving the browser board on %s", url)
    return url


async def _identity(play: Play, request: web.Request) -> web.Response:
    """Lets `doctor` check that the public address reaches this installation and no other."""
    challenge = request.query.get("challenge", "")
    if not re.fullmatch("[A-Za-z0-9]{1,64}", challenge):
        return _refusal(400, "challenge: it must be 1 to 64 letters and digits.")
    return web.json_response({"proof": play.keys.sign("identity", challenge)})


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "railtracks-bot"


def _guard(allowances: Allowances) -> Middleware:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            allowances.spend(request)
            if (request.content_length or 0) > MAX_BODY:
                return _refusal(413, f"A request can hold {MAX_BODY // 1024} KB at most.")
            return await handler(request)
        except pydantic.ValidationError as invalid:
            fault = invalid.errors()[0]
            where = ".".join(map(str, fault["loc"])) or "The request"
            return _refusal(400, f"{where}: {fault['msg']}.")
        except RailTracksError as refusal:
            status = next(status for kind, status in _STATUSES if isinstance(refusal, kind))
            return _refusal(status, language_of(request).say(refusal.message))
        except StoreError as fault:
            log.error("The database failed: %s", fault)
            return _refusal(
                503, language_of(request).say(tr("The server cannot reach its database just now."))
            )

    return guard


def _refusal(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)
