"""A WebSocket for each open board, which is sent its game whenever that changes."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import pydantic
from aiohttp import WSMsgType, web

from railtracks_bot.locales import language_for
from railtracks_bot.play.costs import TooFastError
from railtracks_bot.play.games.interface import AnyGame, Json
from railtracks_bot.play.installation import Play
from railtracks_bot.play.queues import counted
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError

from . import race_view
from .connections import Connections
from .limits import Allowances
from .race_feed import RaceFeed, RaceFeeds
from .requests import Name, WhichGame
from .sessions import check_pass, read_pass
from .views import written_for

HEARTBEAT = 30.0
"""Seconds. The page cannot see a ping, so it is also sent `null` when there is no news."""
PER_PLAYER = 8
SHARE = 0.75
"""Of all connections. The rest are kept for requests."""
_MAX_SUBSCRIPTION = 1024
_PAUSE = 0.02
"""Seconds after sending, so that a burst of changes goes as one."""
_PAUSE_PER_COPY = 0.25
"""More for each other page on which the player has the game open, since each reads it anew."""

log = logging.getLogger(__name__)


class Subscription(WhichGame):
    """The first and only message that the page sends on its push connection."""

    shown: str = pydantic.Field(alias="pass")
    language: Name = "en"


class _Page:
    """One connection, and what it was sent last."""

    def __init__(self, play: Play, feeds: RaceFeeds, asked: Subscription) -> None:
        self._play, self._feeds, self._pass = play, feeds, asked.shown
        session = read_pass(play, asked.shown)
        self.user_id = session.user_id
        self.game_id = session.game_id if asked.game is None else asked.game
        self._language = language_for(asked.language)
        self._woken = asyncio.Event()
        self._read_by = 0.0
        """When the game is next read. Word of a change can be lost, so each heartbeat reads it."""
        self._sent: tuple[int, bool] | None = None
        self._in_a_race = False
        self._result: tuple[AnyGame, Json] | None = None
        """Kept only for a race's result, which is sent again with each change of standings."""
        self._feed: RaceFeed | None = None

    def note_change(self) -> None:
        self._read_by = 0
        self._woken.set()

    async def keep_up(self, socket: web.WebSocketResponse, watchers: set["_Page"]) -> None:
        """`watchers` are the pages that show this game, as they come and go."""
        while True:
            self._woken.clear()
            await socket.send_json(await self._news())
            copies = sum(each.user_id == self.user_id for each in watchers - {self})
            await asyncio.sleep(_PAUSE + copies * _PAUSE_PER_COPY)
            try:
                async with asyncio.timeout_at(self._read_by):
                    await self._woken.wait()
            except TimeoutError:
                self._read_by = 0

    async def _news(self) -> Json | None:
        if not self._read_by:
            self._read_by = asyncio.get_running_loop().time() + HEARTBEAT
            async with self._feeds.reading_games if self._in_a_race else nullcontext():
                if view := await self._changed_view():
                    return view
        if not (self._result and self._feed):
            return None
        game, view = self._result
        field, now = await self._feed.field_for(game), self._play.clock()
        return view | {"race": race_view.seen_by(self.user_id, game, field, now, self._language)}

    async def _changed_view(self) -> Json | None:
        """The clock can end a game without changing its version."""
        visitor = (await check_pass(self._play, self._pass)).visitor
        game = await self._play.games.load(visitor, self.game_id)
        if self._sent == (game.row.version, game.over):
            return None
        if race_view.shows_standings(game) and not self._feed:
            self._feed = self._feeds.follow(game, self._woken)
        field = await self._feed.field_for(game) if self._feed else None
        view = await written_for(self._play, visitor, game, self._language, field)
        self._sent, self._in_a_race = (game.row.version, game.over), bool(game.row.race_id)
        self._result = (game, view) if self._feed else None
        return view


class Push:
    """Whatever goes wrong, it only closes. The page then asks by HTTP, and is told the cause."""

    def __init__(self, play: Play, allowances: Allowances, connections: Connections) -> None:
        self._play, self._allowances, self._connections = play, allowances, connections
        self.feeds = RaceFeeds(play.races)
        self._pages: dict[int, set[_Page]] = {}
        self._by_player: Counter[int] = Counter()
        self._transports: set[asyncio.Transport] = set()

    def note(self, game_id: int, _version: int) -> None:
        for page in self._pages.get(game_id, ()):
            page.note_change()

    async def close_all(self, _app: web.Application) -> None:
        for transport in self._transports:
            transport.abort()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT, max_msg_size=_MAX_SUBSCRIPTION, compress=False
        )
        if (transport := request.transport) is None:
            raise ConnectionResetError
        await socket.prepare(request)
        self._transports.add(transport)
        try:
            # The pass comes in a message, since an address would put it in the proxy's log.
            message = await socket.receive()
            with suppress(pydantic.ValidationError, RailTracksError, StoreError):
                if message.type is WSMsgType.TEXT:
                    asked = Subscription.model_validate_json(message.data)
                    await self._follow(transport, socket, _Page(self._play, self.feeds, asked))
            await socket.close()
        finally:
            self._transports.remove(transport)
        return socket

    async def _follow(
        self, transport: asyncio.Transport, socket: web.WebSocketResponse, page: _Page
    ) -> None:
        self._play.costs.charge(page.user_id, 1)
        with self._watching(page), self._connections.in_use(transport):
            sending = asyncio.create_task(_send(socket, page, self._pages[page.game_id]))
            try:
                await socket.receive()  # This answers pings until the connection ends.
            finally:
                sending.cancel()

    @contextmanager
    def _watching(self, page: _Page) -> Iterator[None]:
        is_full = self._by_player.total() >= SHARE * self._connections.most
        if is_full or self._by_player[page.user_id] >= PER_PLAYER:
            raise TooFastError
        watchers = self._pages.setdefault(page.game_id, set())
        watchers.add(page)
        try:
            with counted(self._by_player, page.user_id):
                yield
        finally:
            watchers.remove(page)
            if not watchers:
                del self._pages[page.game_id]


async def _send(socket: web.WebSocketResponse, page: _Page, watchers: set[_Page]) -> None:
    try:
        await page.keep_up(socket, watchers)
    except (ConnectionError, RailTracksError, StoreError):
        pass
    except Exception:
        log.exception("A game could not be sent to its board")
    await socket.close()
