"""A WebSocket for each open board, which is sent its game whenever that changes."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pydantic
from aiohttp import WSMsgType, web

from railtracks_bot.locales import language_for
from railtracks_bot.play.costs import TooFastError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError

from .connections import Connections
from .limits import Allowances
from .links import read_pass
from .race_view import shows_standings
from .requests import Hello
from .views import written_for

HEARTBEAT = 30.0
"""Seconds. The page cannot see a ping, so it is also sent `null` when there is no news."""
PER_PLAYER = 8
SHARE = 0.75
"""Of all connections. The rest are kept for requests."""
_MAX_HELLO = 1024
_PAUSE = 0.02
"""Seconds after sending, so that a burst of changes goes as one."""

log = logging.getLogger(__name__)


class Push:
    """Whatever goes wrong, it only closes. The page then asks by HTTP, and is told the cause."""

    def __init__(self, play: Play, allowances: Allowances, connections: Connections) -> None:
        self._play, self._allowances, self._connections = play, allowances, connections
        self._watchers: dict[int, set[asyncio.Event]] = {}
        self._by_player: Counter[int] = Counter()
        self._count = 0
        self._transports: set[asyncio.Transport] = set()

    def note(self, game_id: int, _version: int) -> None:
        for changed in self._watchers.get(game_id, ()):
            changed.set()

    async def close_all(self, _app: web.Application) -> None:
        for transport in self._transports:
            transport.abort()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT, max_msg_size=_MAX_HELLO, compress=False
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
                    await self._follow(transport, socket, Hello.model_validate_json(message.data))
            await socket.close()
        finally:
            self._transports.remove(transport)
        return socket

    async def _follow(
        self, transport: asyncio.Transport, socket: web.WebSocketResponse, hello: Hello
    ) -> None:
        holder = read_pass(self._play, hello.shown)
        self._play.costs.charge(holder.visitor.user_id, 1)
        game_id = holder.game_id if hello.game is None else hello.game
        with (
            self._watching(holder.visitor.user_id, game_id) as changed,
            self._connections.in_use(transport),
        ):
            sending = asyncio.create_task(self._send(socket, hello, game_id, changed))
            try:
                await socket.receive()  # answers pings until the connection ends
            finally:
                sending.cancel()

    async def _send(
        self, socket: web.WebSocketResponse, hello: Hello, game_id: int, changed: asyncio.Event
    ) -> None:
        """It looks at each heartbeat too, since word of a change can be lost."""
        play, language, sent = self._play, language_for(hello.language), None

        async def look(visitor: Visitor) -> tuple[int, bool]:
            changed.clear()
            game = await play.games.load(visitor, game_id)
            stage = (game.row.version, game.over)  # the clock can end it
            is_news = stage != sent or shows_standings(game)
            view = await written_for(play, visitor, game, language) if is_news else None
            await socket.send_json(view)
            return stage

        try:
            while True:
                visitor = read_pass(play, hello.shown).visitor  # it may have expired since
                sent = await look(visitor)
                await asyncio.sleep(_PAUSE)
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await changed.wait()
        except (ConnectionError, RailTracksError, StoreError):
            pass
        except Exception:
            log.exception("A game could not be sent to its board")
        await socket.close()

    @contextmanager
    def _watching(self, user_id: int, game_id: int) -> Iterator[asyncio.Event]:
        if self._by_player[user_id] >= PER_PLAYER or self._count >= SHARE * self._connections.most:
            raise TooFastError
        changed = asyncio.Event()
        self._watchers.setdefault(game_id, set()).add(changed)
        self._by_player[user_id] += 1
        self._count += 1
        try:
            yield changed
        finally:
            self._count -= 1
            self._by_player[user_id] -= 1
            if not self._by_player[user_id]:
                del self._by_player[user_id]
            self._watchers[game_id].remove(changed)
            if not self._watchers[game_id]:
                del self._watchers[game_id]
