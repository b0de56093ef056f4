"""What every REST request passes through: the log, the token, the rate limit and the faults."""

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web

from .buckets import Bucket, Buckets
from .messages import Upload
from .openapi import Shapes
from .wire import RateLimited, Refusal, Violation
from .world import Channel

_ERRORS = {403: (50013, "Missing Permissions"), 404: (10003, "Unknown Channel")}
_USER_AGENT = re.compile(r"DiscordBot \(\S+ \S+\)")
_FILENAME = re.compile(rb'filename="([^"]*)"')


@dataclass(slots=True)
class Request:
    """One REST call. `at` is `time.perf_counter()` when all of it had arrived."""

    route: str
    at: float
    params: dict[str, str]
    body: Any = field(default=None, repr=False)
    uploads: list[Upload] = field(default_factory=list, repr=False)
    status: int | None = None  # None until it is answered
    bearer: str | None = field(default=None, repr=False)  # a user's access token

    @property
    def channel_id(self) -> int | None:
        # An interaction's token begins with the id of its channel.
        named = self.params.get("channel") or self.params.get("token", "").partition(".")[0]
        return int(named) if named.isdigit() else None


Handler = Callable[[Request], Any]


@dataclass(eq=False)
class Fault:
    """Trouble for a route's requests. `hits` counts those it has caught."""

    route: str
    status: int | None = None  # the error to answer with
    code: int | None = None  # Discord's error code, if not the usual one for the status
    channel: Channel | None = None  # only requests about this channel
    times: int | None = 1  # None: until cleared
    delay: float = 0  # seconds by which the request arrives late
    hang: bool = False  # never answer
    stored: bool = False  # carry the request out before failing or hanging
    retry_after: float = 0.05  # for a 429
    everywhere: bool = False  # a global 429: every route is shut for that long, or until cleared
    hits: int = 0
    shut_until: float = 0

    def clear(self) -> None:
        self.times, self.shut_until = 0, 0

    def catches(self, request: Request) -> bool:
        return (
            self.route == request.route
            and (self.times is None or self.hits < self.times)
            and (self.channel is None or self.channel.id == request.channel_id)
        )


class Traffic:
    def __init__(self, token: str, rate_limit: int, keep_bodies: bool) -> None:
        self.requests: list[Request] = []
        self.violations: list[str] = []
        self.faults: list[Fault] = []
        self.upload_seconds = 0.0
        self.one_way = 0.0  # seconds that a request, and then its reply, spend on the wire
        self.buckets = Buckets(speed=max(rate_limit / 50, 1))
        self.shapes = Shapes()
        self.closing = asyncio.Event()
        self._authorization = f"Bot {token}"
        self._keep_bodies = keep_bodies
        self._admitted: deque[float] = deque(maxlen=rate_limit)

    def wrap(
        self, line: str, route: str, handler: Handler
    ) -> Callable[..., Awaitable[web.Response]]:
        async def serve(http: web.Request) -> web.Response:
            try:
                raw = await http.read()
            except ConnectionError:  # The bot was killed while it was sending.
                return web.Response(status=400)
            if self.one_way:
                await asyncio.sleep(self.one_way)
            request = Request(route, time.perf_counter(), {**http.query, **http.match_info})
            if self._keep_bodies or "token" not in request.params:
                self.requests.append(request)
            bucket: Bucket | None = None
            shape = None
            try:
                self._read_body(request, http, raw)
                if self._keep_bodies and route not in ("oauth", "unknown"):
                    shape = self.shapes.note(line, request.body)
                if request.uploads and self.upload_seconds:
                    await asyncio.sleep(self.upload_seconds)
                    request.at += self.upload_seconds
                    if http.transport is None:
                        return web.Response(status=400)
                self._admit(request, http)
                bucket = self.buckets.draw(route, request.params)
                if bucket.used > bucket.limit:
                    raise RateLimited(bucket.wait)
                response = await self._answer(request, handler)
            except Refusal as refusal:
                if isinstance(refusal, Violation):
                    self.violations.append(f"{route}: {refusal}")
                    self.shapes.withdraw(shape)
                response = _reply(refusal.payload(), refusal.status)
            if bucket:
                response.headers.update(bucket.headers())
            request.status = response.status
            if not self._keep_bodies:
                request.body, request.uploads = None, []
            if self.one_way:
                await asyncio.sleep(self.one_way)
            return response

        return serve

    def _admit(self, request: Request, http: web.Request) -> None:
        if not _USER_AGENT.match(agent := http.headers.get("User-Agent", "")):
            raise Violation(f"the User-Agent is {agent!r}", code=40333, status=403)
        if "token" in request.params:  # An interaction brings its own, and has no global limit.
            return
        scheme, _, bearer = http.headers.get("Authorization", "").partition(" ")
        if request.route == "login" and scheme == "Bearer":
            request.bearer = bearer
        if request.route == "oauth" or request.bearer:  # Neither is asked as the bot.
            return
        if http.headers.get("Authorization") != self._authorization:
            raise Refusal(401, 0, "401: Unauthorized")
        if (wait := max((f.shut_until for f in self.faults), default=0) - request.at) > 0:
            raise RateLimited(wait, everywhere=True)
        window = self._admitted
        if len(window) == window.maxlen and request.at < window[0] + 1:
            raise RateLimited(window[0] + 1 - request.at, everywhere=True)
        window.append(request.at)

    async def _answer(self, request: Request, handler: Handler) -> web.Response:
        fault = next((fault for fault in self.faults if fault.catches(request)), None)
        if fault is None:
            return _reply(handler(request))
        fault.hits += 1
        await asyncio.sleep(fault.delay)
        request.at += fault.delay
        if not (fault.status or fault.hang):
            return _reply(handler(request))
        if fault.stored:
            handler(request)
        if fault.hang:
            await self.closing.wait()
        if fault.status == 429:
            if fault.everywhere:
                fault.shut_until = request.at + fault.retry_after
            raise RateLimited(fault.retry_after, everywhere=fault.everywhere)
        code, message = _ERRORS.get(fault.status, (0, "Injected fault"))
        raise Refusal(fault.status or 503, fault.code or code, message)

    def _read_body(self, request: Request, http: web.Request, raw: bytes) -> None:
        if http.content_type == "application/x-www-form-urlencoded":
            request.body = dict(parse_qsl(raw.decode()))
            return
        if http.content_type != "multipart/form-data":
            request.body = json.loads(raw) if raw else None
            return
        # Split here, since aiohttp's streaming reader would be a large part of the time measured.
        boundary = http.headers["Content-Type"].partition("boundary=")[2].strip('"')
        for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
            head, _, data = part.partition(b"\r\n\r\n")
            if filename := _FILENAME.search(head):
                name = filename[1].decode()
                url = f"http://{http.host}/attachments/{name}"
                kept = data if self._keep_bodies else b""
                request.uploads.append(Upload(name, len(data), url, kept))
            else:
                request.body = json.loads(data)


def _reply(data: object, status: int = 200) -> web.Response:
    if data is None:
        return web.Response(status=204)
    # discord.py reads JSON only under this exact type, and retries a 429 only with a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
