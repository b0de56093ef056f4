"""The gateway: logins, heartbeats, resumes, and events routed to the shard of their server."""

import asyncio
import json
import time
import uuid
from collections import deque

from aiohttp import WSMsgType, web

from .wire import Json
from .world import BOT, Guild

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, BAD_SHARD, BAD_INTENTS = 4000, 4004, 4010, 4014
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
INTENT_FOR = {"MESSAGE_DELETE": 1 << 9}  # the other events need only the Guilds intent
REPLAYABLE_EVENTS = 500


class Connection:
    """A socket with a queue before it, so that events leave in order and nobody waits to send."""

    def __init__(self, socket: web.WebSocketResponse, gateway: "Gateway") -> None:
        self.socket = socket
        self._gateway = gateway
        self._frames: asyncio.Queue[tuple[float, str]] = asyncio.Queue()

    def put(self, frame: str) -> None:
        self._frames.put_nowait((time.perf_counter() + self._gateway.one_way, frame))

    def send(self, op: int, data: object = None) -> None:
        self.put(json.dumps({"op": op, "d": data}))

    async def write(self) -> None:
        try:
            while True:
                arrives_at, frame = await self._frames.get()
                if (early := arrives_at - time.perf_counter()) > 0:
                    await asyncio.sleep(early)
                await self.socket.send_str(frame)
        except ConnectionError:
            return


class Session:
    """One login. It outlives its connection, and keeps recent events for a resume."""

    def __init__(self, login: int, shard: int, shards: int, connection: Connection) -> None:
        self.id = uuid.uuid4().hex
        self.login = login
        self.shard = shard
        self.shards = shards
        self.connection: Connection | None = connection
        self.intents = 0
        self.sequence = 0
        self.recent: deque[str] = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.put(frame)


class Gateway:
    """Set `down` to refuse new connections, as in an outage."""

    def __init__(self, token: str, guilds: dict[int, Guild]) -> None:
        self.url = ""
        self.down = False
        self.one_way = 0.0  # seconds that an event spends on the wire
        self.logins = 0
        self.resumes = 0
        self._token = token
        self._guilds = guilds
        self._sessions: dict[str, Session] = {}
        self._connections: set[Connection] = set()

    @property
    def connected(self) -> list[Session]:
        return [session for session in self._sessions.values() if session.connection]

    def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        """Send an event to its shard. With nobody logged in there it is lost. DMs have id 0."""
        needed = INTENT_FOR.get(event, 0)
        for session in self._sessions.values():
            if session.serves(guild_id) and session.intents & needed == needed:
                session.dispatch(event, data)

    def repeat(self) -> None:
        """Send each session's last event once more."""
        for session in self.connected:
            session.connection.put(session.recent[-1])

    async def drop(self, *, resumable: bool = True) -> None:
        """Close every connection. Unless `resumable`, the bot has to log in again."""
        for session in self._sessions.values():
            session.connection = None
        if not resumable:
            self._sessions.clear()
        await asyncio.gather(*(each.socket.close(code=UNKNOWN_ERROR) for each in self._connections))

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, self)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(connection, frame.json())):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            for session in self.connected:
                if session.connection is connection:
                    session.connection = None
        return socket

    def _hear(self, connection: Connection, frame: Json) -> int | None:
        """Act on a frame. Returns the code to close with, if it is refused."""
        op, data = frame["op"], frame["d"]
        if op in (IDENTIFY, RESUME) and data["token"] != self._token:
            return BAD_TOKEN
        if op == IDENTIFY:
            return self._identify(connection, data)
        if op == RESUME:
            self._resume(connection, data)
        elif op == HEARTBEAT:
            connection.send(ACK)
        return None

    def _identify(self, connection: Connection, data: Json) -> int | None:
        self.logins += 1
        shard, shards = data.get("shard", (0, 1))
        if not 0 <= shard < shards:
            return BAD_SHARD
        if data["intents"] & PRIVILEGED_INTENTS:
            return BAD_INTENTS
        for old in list(self._sessions.values()):
            if old.shard == shard and not old.connection:
                del self._sessions[old.id]
        session = Session(self.logins, shard, shards, connection)
        session.intents = data["intents"]
        self._sessions[session.id] = session
        self._welcome(session)
        return None

    def _welcome(self, session: Session) -> None:
        guilds = [each for each in self._guilds.values() if session.serves(each.id)]
        ready = {
            "user": BOT.payload(),
            "application": {"id": str(BOT.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [session.shard, session.shards],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or missed > len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection = connection
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.put(frame)
        session.dispatch("RESUMED", {})
