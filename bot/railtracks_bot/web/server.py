"""The web server: its routes, the headers on every answer, and refusals as JSON."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial

import pydantic
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.costs import TooFastError
from railtracks_bot.play.errors import BusyError, NoGameError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.scheduler import RecurringJob, scheduled
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import tr

from .activity.routes import Activity, ActivityRoutes
from .addresses import Proxies
from .connections import BACKLOG, Connections, most_connections
from .guests import GuestRoutes
from .limits import FILE_COST, MAX_BODY, SHARED_FILE_COST, Allowances
from .pages import NOBODY, add_pages
from .player_lobby import LobbyRoutes
from .players import PlayerRoutes
from .push import Push
from .race_feed import CHECK_EVERY
from .requests import language_of
from .sessions import SignInError
from .shared_links import SharedLinks
from .sign_in import link_to, sign_in
from .words import words

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STATUSES = (
    (SignInError, 401),
    (NoGameError, 410),
    (TooFastError, 429),
    (BusyError, 503),
    (RailTracksError, 400),
)
_PUSH = "/api/push"
_BEFORE_A_PASS = ("/api/words", "/api/activity", "/api/activity/login")
"""A whole room asks for these at once, from one address. Logins have limits of their own."""

log = logging.getLogger(__name__)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anyone can send nonsense or hang up, so neither is worth a line in the log."""
    fault = record.exc_info[1] if record.exc_info else None
    return not isinstance(fault, HttpProcessingError | ConnectionError | web.RequestPayloadError)


log.addFilter(_is_our_fault)


@dataclass(frozen=True)
class Site:
    play: Play
    url: str

    def link(
        self, visitor: Visitor, game_id: int, language: str = "en", channel_id: int = 0
    ) -> str:
        return link_to(self.play, self.url, visitor, game_id, language, channel_id)


@asynccontextmanager
async def serving(
    play: Play,
    config: Config,
    *,
    guests: bool = False,
    activity: Activity | None = None,
    routes: Sequence[web.RouteDef] = (),
) -> AsyncIterator[Site]:
    proxies = Proxies.of(config)
    allowances, connections = Allowances(play, proxies), Connections(most_connections(), proxies)
    push = Push(play, allowances, connections)
    guard = _guard(allowances, connections, has_activity=activity is not None)
    app = web.Application(middlewares=[guard], client_max_size=MAX_BODY)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(push.close_all)
    links = SharedLinks(play, allowances, config.public_url or "", guests)
    add_pages(app, activity.framed_by if activity else NOBODY, links)
    app.add_routes(links.routes())
    app.add_routes(ActivityRoutes(play, allowances, activity).routes() if activity else [])
    app.add_routes(PlayerRoutes(play, allowances).routes())
    app.add_routes(LobbyRoutes(play, allowances).routes())
    app.add_routes(GuestRoutes(play, allowances).routes() if guests else [])
    app.add_routes(routes)
    app.router.add_get(_PUSH, push.serve)
    app.router.add_post("/api/sign-in", partial(sign_in, play))
    app.router.add_get("/api/words", partial(words, play, guests))
    app.router.add_get("/api/identity", partial(_identity, play))
    runner = web.AppRunner(
        app, access_log=None, logger=log, shutdown_timeout=3, auto_decompress=False
    )
    await runner.setup()
    try:
        assert runner.server
        listener, local = await _listen(connections.watching(runner.server), config)
        with closing(listener), play.events.followed_by(push.note):
            async with scheduled(RecurringJob("Following races", push.feeds.refresh, CHECK_EVERY)):
                yield Site(play, config.public_url or local)
    finally:
        await runner.cleanup()


async def _listen(
    serve: Callable[[], asyncio.Protocol], config: Config
) -> tuple[asyncio.Server, str]:
    host, port, loop = config.web_host, config.web_port, asyncio.get_running_loop()
    try:
        listener = await loop.create_server(serve, host, port, backlog=BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise HostError(f"The board cannot be served on {host}:{port}: {cause}.") from None
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.sockets[0].getsockname()[1]}"
    log.info("Serving the browser board on %s", url)
    return listener, url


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


def _guard(allowances: Allowances, connections: Connections, *, has_activity: bool) -> Middleware:
    light = (_PUSH, *_BEFORE_A_PASS) if has_activity else (_PUSH,)
    file_cost = SHARED_FILE_COST if has_activity else FILE_COST

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            is_light = request.path in light or not request.path.startswith("/api/")
            allowances.spend(request, file_cost if is_light else 1)
            if request.path == _PUSH:  # idle until it has shown a pass
                return await handler(request)
            if (request.content_length or 0) > MAX_BODY:
                raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
            await request.read()  # while still idle, so that a slow body is cut off
            with connections.in_use(request.transport):
                if is_light:
                    return await handler(request)
                async with allowances.queues.of(allowances.payer(request)):
                    return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return _refusal(413, f"A request can hold {MAX_BODY // 1024} KB at most.")
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as answer:
            # A page that was loaded before an upgrade keeps the moves that meet this answer.
            advice = tr("There is nothing at this address. If a game is open, reload the page.")
            return _refusal(answer.status, language_of(request).say(advice))
        except web.HTTPClientError as answer:
            return _refusal(answer.status, f"{answer.reason}.")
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
    """It is marked as ours, so that the page can tell it from a proxy's, which it outwaits."""
    headers = {"Railtracks-Refusal": "1"} | ({"Retry-After": "1"} if status == 429 else {})
    return web.json_response({"error": text}, status=status, headers=headers)
