"""The stand-in itself: its parts put together behind one loopback port."""

import asyncio
import itertools
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

from aiohttp import web
from discord import ChannelType, Permissions

from .activities import Activities
from .answers import AnswerRoutes
from .application import Application
from .channels import ChannelRoutes
from .gateway import Gateway
from .limits import UPLOAD_BYTES
from .members import MemberRoutes
from .players import Player
from .traffic import Fault, Handler, Request, Traffic
from .wire import Json, Refusal, Violation
from .world import OWNER, USUAL_PERMISSIONS, Channel, Guild, User

T = TypeVar("T")

TOKEN = "MTMwMDAwMDAwMDAwMDAwMDAwMA.standin.only-good-on-loopback"
DAILY_LOGINS = 1000
# Any count of shards up to 16 divides this, so the first server is on shard 0, the next on 1, ...
_FIRST_GUILD = 720_720 * 100_000


class StandIn:
    """Discord on loopback, for the length of an `async with`.

    `shards` is the count it recommends. A `rate_limit` above Discord's 50 a second also makes each
    route's bucket refill that much faster.

    Without `keep_bodies` it drops uploaded bytes and request
    bodies, does not log interactions, and forgets the tokens of all but the latest.
    The deadlines can be changed at any time: `posts.nonce_seconds`, `answers.ack_seconds`,
    `answers.token_seconds` and `answers.patience`. A test that is not about Discord's three seconds
    should be `lenient`, so that a busy machine cannot fail it.
    """

    def __init__(
        self,
        *,
        shards: int = 1,
        rate_limit: int = 50,
        keep_bodies: bool = True,
        lenient: bool = False,
        round_trip: float = 0,
    ) -> None:
        self.token = TOKEN
        self.shards = shards
        self.guilds: dict[int, Guild] = {}
        self.application = Application()
        self.activities = Activities()
        self._channels: dict[int, Channel] = {}
        self._users: dict[int, User] = {OWNER.id: OWNER}
        self._dms: dict[int, Channel] = {}
        self._guild_numbers = itertools.count()
        self._traffic = Traffic(self.token, rate_limit, keep_bodies)
        self.requests = self._traffic.requests
        self.violations = self._traffic.violations
        self.buckets = self._traffic.buckets
        self.gateway = Gateway(self.token, self.guilds)
        self.posts = ChannelRoutes(self._channels, nonce_seconds=120)
        self.answers = AnswerRoutes(self.violations, keep_bodies)
        self.round_trip = round_trip
        if lenient:
            self.answers.ack_seconds = self.answers.patience
        self._runner = web.AppRunner(self._web_app(), access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.gateway.url = self.gateway_url
        return self

    async def __aexit__(self, error: object, *_: object) -> None:
        self._traffic.closing.set()
        self.gateway.down = True
        await self.gateway.drop()
        await self._runner.cleanup()
        if not error and (faults := self._traffic.shapes.faults()):
            raise AssertionError("\n".join(["Discord's API description refuses:", *faults]))

    @property
    def round_trip(self) -> float:
        """Seconds from the bot to Discord and back. Requests, replies and events each take half."""
        return 2 * self._traffic.one_way

    @round_trip.setter
    def round_trip(self, seconds: float) -> None:
        self._traffic.one_way = self.gateway.one_way = seconds / 2

    @property
    def commands(self) -> list[Json]:
        return self.application.commands

    @property
    def api_url(self) -> str:
        return f"http://{self._address}/api/v10"

    @property
    def gateway_url(self) -> str:
        return f"ws://{self._address}/gateway"

    def add_guild(self, name: str | None = None, *, has_bot: bool = True) -> Guild:
        number = next(self._guild_numbers)
        id = (_FIRST_GUILD + number) << 22
        guild = Guild(id, name or f"Server {number}", self._channels, self.gateway.dispatch)
        if has_bot:
            self.invite(guild)
        return guild

    def invite(self, guild: Guild) -> None:
        guild.has_bot = True
        self.guilds[guild.id] = guild
        guild.announce("GUILD_CREATE", guild.payload())

    def remove_guild(self, guild: Guild) -> None:
        """The server removes the bot."""
        guild.announce("GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False
        del self.guilds[guild.id]

    def player(self, channel: Channel | None = None, name: str = "", **granted: bool) -> Player:
        """A new user in `channel`, or in a DM with the bot. `granted` names permissions."""
        user = User(name or f"Player {len(self._users)}")
        self._users[user.id] = user
        permissions = Permissions(USUAL_PERMISSIONS.value, **granted)
        if permissions.administrator:
            permissions = Permissions.all()
        return Player(self, user, channel or self.dm(user), permissions)

    def dm(self, user: User) -> Channel:
        if user.id not in self._dms:
            channel = Channel("DM", type=ChannelType.private, recipient=user)
            self._dms[user.id] = self._channels[channel.id] = channel
        return self._dms[user.id]

    def close_dms(self, user: User) -> None:
        """The channel can still be opened, but a message to it is refused."""
        self.dm(user).closed = True

    def group_dm(self) -> Channel:
        channel = Channel("Friends", type=ChannelType.group)
        self._channels[channel.id] = channel
        return channel

    def inject(self, route: str, **trouble: Any) -> Fault:
        """Add a `Fault` to a route: "send", "edit", "history", "thread", "callback" and so on."""
        names = sorted({name for name, _ in self._routes().values()})
        if route not in names:
            raise ValueError(f"No route {route!r} among {names}")
        self._traffic.faults.append(fault := Fault(route, **trouble))
        return fault

    def slow_uploads(self, seconds: float) -> None:
        """Every request with a file takes this long to arrive, and is lost if the bot hangs up."""
        self._traffic.upload_seconds = seconds

    def calls(self, route: str) -> list[Request]:
        return [request for request in self.requests if request.route == route]

    async def until(self, condition: Callable[[], T], seconds: float = 90) -> T:
        """Wait for `condition` to return something true, and return that."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError("; ".join([f"Still not so after {seconds} s", *self.violations]))
            await asyncio.sleep(0.01)
        return result

    @property
    def _address(self) -> str:
        if not self._runner.addresses:
            raise RuntimeError("The stand-in is not running: use it in `async with`.")
        return "{}:{}".format(*self._runner.addresses[0])

    def _web_app(self) -> web.Application:
        app = web.Application(client_max_size=11 * UPLOAD_BYTES)
        app.router.add_get("/gateway", self.gateway.serve)
        for line, (name, handler) in self._routes().items():
            method, path = line.split()
            app.router.add_route(method, f"/api/v10{path}", self._traffic.wrap(line, name, handler))
        return app

    def _routes(self) -> dict[str, tuple[str, Handler]]:
        posts, answers = self.posts, self.answers
        members = MemberRoutes(self.guilds, self._users)
        member = "/guilds/{guild}/members/{user}"
        reply = "/webhooks/{application}/{token}/messages/{message}"
        message = "/channels/{channel}/messages/{message}"
        instance = "/applications/{application}/activity-instances/{instance}"
        return {
            "POST /interactions/{id}/{token}/callback": ("callback", answers.callback),
            "POST /webhooks/{application}/{token}": ("follow_up", answers.follow_up),
            f"GET {reply}": ("get_reply", answers.get_reply),
            f"PATCH {reply}": ("edit_reply", answers.edit_reply),
            f"DELETE {reply}": ("delete_reply", answers.delete_reply),
            "GET /channels/{channel}": ("channel", posts.channel),
            "PATCH /channels/{channel}": ("edit_thread", posts.edit_thread),
            "POST /channels/{channel}/messages": ("send", posts.send),
            "GET /channels/{channel}/messages": ("history", posts.history),
            f"GET {message}": ("message", posts.message),
            f"PATCH {message}": ("edit", posts.edit),
            f"DELETE {message}": ("delete", posts.delete),
            f"POST {message}/threads": ("thread", posts.thread),
            "POST /channels/{channel}/threads": ("thread", posts.thread),
            "GET /channels/{channel}/threads/archived/public": ("threads", posts.archived_threads),
            "GET /guilds/{guild}/threads/active": ("threads", posts.active_threads),
            "DELETE /channels/{channel}": ("delete_thread", posts.delete_thread),
            f"GET {member}": ("member", members.member),
            f"PUT {member}/roles/{{role}}": ("member_role", members.give_role),
            f"DELETE {member}/roles/{{role}}": ("member_role", members.take_role),
            "POST /users/@me/channels": ("open_dm", self._open_dm),
            "GET /users/@me": ("login", self.activities.current_user),
            "POST /oauth2/token": ("oauth", self.activities.exchange),
            f"GET {instance}": ("instance", self.activities.instance),
            "GET /oauth2/applications/@me": ("application", self.application.describe),
            "GET /gateway/bot": ("gateway", self._describe_gateway),
            "GET /applications/{application}/commands": ("commands", lambda _: self.commands),
            "PUT /applications/{application}/commands": ("sync", self.application.sync),
            "* /{path:.*}": ("unknown", _unknown),
        }

    def _describe_gateway(self, _: Request) -> Json:
        limit = {
            "total": DAILY_LOGINS,
            "remaining": max(0, DAILY_LOGINS - self.gateway.logins),
            "reset_after": 24 * 60 * 60 * 1000,
            "max_concurrency": 1,
        }
        return {"url": self.gateway_url, "shards": self.shards, "session_start_limit": limit}

    def _open_dm(self, request: Request) -> Json:
        user = self._users.get(int(request.body["recipient_id"]))
        if user is None:
            raise Refusal(404, 10013, "Unknown User")
        return self.dm(user).payload()


def _unknown(request: Request) -> None:
    raise Violation(f"the stand-in has no route /{request.params['path']}", code=0, status=404)
