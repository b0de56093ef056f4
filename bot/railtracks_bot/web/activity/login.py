"""Logging in. Who the player is, and where, comes from Discord and never from the page."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from railtracks_bot import alerts
from railtracks_bot.play.costs import Payer, Throttle
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.web.sessions import SESSION_LIFE, BrowserSession, expiry_after
from railtracks_bot.web.sign_in import new_session_id, store_session
from railtracks_engine.messages import tr

from .discord_api import BadSecretError, Discord, Instance, Location, LoginError, User

# Discord bans an address for 10,000 refusals in ten minutes. A login ends at its first refusal, and
# these allow about 3,000 logins in that time.
LOGINS_PER_SECOND, LOGINS_AT_ONCE = 5, 100
FAILURES_PER_SECOND, FAILURES_AT_ONCE = 1, 20
"""From one address, so that it cannot use up everyone's logins."""
OWN_PER_SECOND, OWN_AT_ONCE = 0.2, 10
"""By one player, whose logins count against the bot's own rate limit."""
JOINING_WAITS = (0.0, 0.4, 1.0)
"""Seconds before each look. Discord may list a player a little after they have joined."""

_SECRET = "client secret"


class Login(NamedTuple):
    session: BrowserSession
    access_token: str


class Logins:
    def __init__(
        self, play: Play, discord: Discord, has_bot: Callable[[int], Awaitable[bool]]
    ) -> None:
        self._play, self._discord, self._has_bot = play, discord, has_bot
        self._all = Throttle(LOGINS_PER_SECOND, LOGINS_AT_ONCE)
        self._failures = Throttle(FAILURES_PER_SECOND, FAILURES_AT_ONCE)
        self._own = Throttle(OWN_PER_SECOND, OWN_AT_ONCE)
        self._lookups: dict[str, asyncio.Task[Instance | None]] = {}

    async def log_in(self, code: str, instance_id: str, address: Payer) -> Login:
        self._failures.charge(address, 0)
        self._all.charge("everyone", 1)
        try:
            user, token = await self._identify(code)
        except LoginError:
            self._failures.owe(address, 1)
            raise
        self._own.charge(user.id, 1)
        location = await self._find(user, instance_id)
        return Login(await self._open_session(user, location, instance_id), token)

    async def _identify(self, code: str) -> tuple[User, str]:
        try:
            found = await self._discord.identify(code)
        except BadSecretError:
            alerts.report(_SECRET, "Discord refuses client_secret, so the Activity lets nobody in.")
            raise
        alerts.clear(_SECRET)
        return found

    async def _find(self, user: User, instance_id: str) -> Location:
        for wait in JOINING_WAITS:
            await asyncio.sleep(wait)
            instance = await self._look_up(instance_id)
            if instance and user.id in instance.users:
                return instance.location
        raise LoginError(tr("Discord does not list you in this Activity. Leave it and join again."))

    async def _look_up(self, instance_id: str) -> Instance | None:
        """A room's players arrive together, so those who ask meanwhile share one request."""
        if instance_id not in self._lookups:
            lookup = asyncio.create_task(self._discord.instance(instance_id))
            lookup.add_done_callback(lambda _: self._lookups.pop(instance_id))
            self._lookups[instance_id] = lookup
        return await asyncio.shield(self._lookups[instance_id])

    async def _open_session(
        self, user: User, location: Location, instance_id: str
    ) -> BrowserSession:
        """As in chat, a server that has not added the bot counts as no server."""
        players, server_id = self._play.players, location.guild_id or OUTSIDE
        nickname = await players.name_in(server_id, user.id)  # only chat is told of it
        name = nickname or user.global_name or user.username
        if server_id != OUTSIDE and not await self._has_bot(server_id):
            server_id = OUTSIDE
        await players.visit(Visitor(user.id, server_id, "" if server_id == OUTSIDE else name))
        session = BrowserSession(
            id=new_session_id(),
            user_id=user.id,
            server_id=server_id,
            name=name,
            language=user.locale,
            game_id=0,
            expires=expiry_after(self._play.clock(), SESSION_LIFE),
            channel_id=location.channel_id,
            instance_id=instance_id,
        )
        async with self._play.database.write() as db:
            await store_session(db, session)
        return session
