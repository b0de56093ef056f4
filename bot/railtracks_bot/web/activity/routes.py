"""The routes that only the Activity uses. For the rest it has a pass, as a link does."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from importlib.resources import files
from typing import Literal

from aiohttp import web
from pydantic import BaseModel, Field

from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_bot.play.together.races import SPRINT_LEVEL
from railtracks_bot.play.together.shared import OPEN_FOR
from railtracks_bot.store import browser_sessions
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.races import Race
from railtracks_bot.web.limits import Allowances
from railtracks_bot.web.requests import Id, Name, language_of
from railtracks_bot.web.sessions import BrowserSession, session_of
from railtracks_bot.web.sign_in import signed_in
from railtracks_engine.messages import tr

from .discord_api import Discord
from .login import Logins
from .rooms import Invitation, Presence, Room, Rooms, percent_done

DISCORD_ORIGINS = (
    "https://discord.com https://*.discord.com https://discordapp.com https://*.discordapp.com"
)
STAND_IN_ORIGINS = "'self' http://localhost:* http://127.0.0.1:*"
NO_SDK = (
    "The Activity is off until Discord's SDK is bundled. Install Node 18 or newer, and then "
    "install the bot again. In a checkout, `make activity` is enough. The Docker image has it."
)
PEOPLE_SHOWN = 25
SAME_MOMENT = timedelta(seconds=10)
"""Two who share a board this close together mean the same board."""


def sdk_is_bundled() -> bool:
    return (files("railtracks_bot.web") / "static/activity/discord-sdk.mjs").is_file()


@dataclass(frozen=True)
class Activity:
    """What the Activity needs of Discord and of the bot."""

    discord: Discord
    has_bot: Callable[[int], Awaitable[bool]]
    stand_in: Sequence[web.RouteDef] = ()
    """Of a page on this site that frames the board in Discord's place, as in the demo."""

    @property
    def framed_by(self) -> str:
        return STAND_IN_ORIGINS if self.stand_in else DISCORD_ORIGINS


class _LoginRequest(BaseModel):
    code: str = Field(pattern=r"^[!-~]{1,256}$")
    instance: str = Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")


class _Report(BaseModel):
    game: Id | None = None


class _Start(BaseModel):
    kind: Literal["race", "shared"]
    level: Name = ""


class ActivityRoutes:
    def __init__(self, play: Play, allowances: Allowances, activity: Activity) -> None:
        self._play, self._allowances, self._activity = play, allowances, activity
        self._logins, self._rooms = Logins(play, activity.discord, activity.has_bot), Rooms()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/activity", self._describe),
            web.post("/api/activity/login", self._log_in),
            web.post("/api/activity/room", self._report),
            web.post("/api/activity/start", self._start),
            *self._activity.stand_in,
        ]

    async def _describe(self, _request: web.Request) -> web.Response:
        return web.json_response({"clientId": str(self._activity.discord.application_id)})

    async def _log_in(self, request: web.Request) -> web.Response:
        asked, play = _LoginRequest.model_validate_json(await request.read()), self._play
        address = self._allowances.payer(request)
        session, token = await self._logins.log_in(asked.code, asked.instance, address)
        opening = {
            "game": await self._first_game(session),
            "level": await self._next_level(session),
        }
        return web.json_response(signed_in(play, session) | opening | {"accessToken": token})

    async def _first_game(self, session: BrowserSession) -> int | None:
        """The one that they asked for in chat, or else a race in which their clock is running."""
        play = self._play
        if launch := await play.launches.take(session.user_id):
            return launch.game_id
        race = await play.races.running_for(session.visitor)
        entry = race and await play.races.game_in(race, session.user_id)
        return entry.id if entry else None

    async def _next_level(self, session: BrowserSession) -> str:
        today = await self._play.players.today(session.visitor)
        played = (await self._play.games.played(session.user_id, today, today)).get(today, {})
        left = (level for level in LEVELS if level not in played or not played[level].outcome)
        return next(left, LEVELS[0])

    async def _report(self, request: web.Request) -> web.Response:
        """The page says which game it has open, and is told about the room."""
        asked, play = _Report.model_validate_json(await request.read()), self._play
        session, now = await self._session_of(request), play.clock()
        room, say = self._rooms.of(session), language_of(request).say
        room.people[session.user_id] = await self._presence(session, room, asked.game)
        people = [
            {
                "name": p.session.name,
                "title": say(p.title),
                "percent": p.percent,
                "outcome": p.outcome,
            }
            for p in (await self._others(session, room))[:PEOPLE_SHOWN]
        ]
        invited = room.invitation_for(session.user_id, now)
        launch = await play.launches.waiting(session.user_id)
        return web.json_response(
            {
                "people": people,
                "canStart": session.server_id != OUTSIDE,
                "invitation": invited
                and {"race" if invited.kind is MessageKind.RACE else "shared": invited.subject},
                "hintSeconds": HINT_SECONDS,
                # They pressed a board's button in chat, with the Activity already open.
                "launch": launch and {"game": launch.game_id, "at": launch.at.isoformat()},
            }
        )

    async def _session_of(self, request: web.Request) -> BrowserSession:
        session = await session_of(self._play, request)
        if not session.instance_id:  # It is a link's.
            raise web.HTTPForbidden
        return session

    async def _others(self, session: BrowserSession, room: Room) -> list[Presence]:
        """The database is asked each time, so Hide me, `remove` and `forget` act at once."""
        present = room.present(self._play.clock())
        others = {
            each.session.id: each for each in present if each.session.user_id != session.user_id
        }
        async with self._play.database.read() as db:
            listed = await browser_sessions.listed_among(db, session.server_id, others.keys())
        return [each for session_id, each in others.items() if session_id in listed]

    async def _presence(self, session: BrowserSession, room: Room, game_id: int | None) -> Presence:
        presence = Presence(session, self._play.clock())
        with suppress(NoGameError):
            if game_id:
                game = await self._play.games.load(session.visitor, game_id)
                room.note_playing(session.user_id, game)
                percent, outcome = percent_done(game), game.row.outcome
                return replace(presence, title=game.title, percent=percent, outcome=outcome)
        return presence

    async def _start(self, request: web.Request) -> web.Response:
        asked, play = _Start.model_validate_json(await request.read()), self._play
        session = await self._session_of(request)
        if session.server_id == OUTSIDE:
            raise RefusedError(tr("That works only in a server that has added the bot."))
        play.costs.charge(session.user_id, SOLVING_COST)
        room = self._rooms.of(session)
        kind = MessageKind.RACE if asked.kind == "race" else MessageKind.BOARD
        async with room.starting:
            room.people[session.user_id] = Presence(session, play.clock())
            if game := await self._join_if_under_way(session, room, kind):
                return web.json_response({"game": game.id})
            room.invitation = made = await self._open(session, kind, asked.level)
            item = Item(kind, made.subject, session.server_id)
            await play.public.announce(item, session.channel_id)
            return web.json_response({"game": (await self._enter(session, made)).id})

    async def _join_if_under_way(
        self, session: BrowserSession, room: Room, kind: MessageKind
    ) -> AnyGame | None:
        """A second race or board would split the room."""
        if kind is MessageKind.BOARD:
            latest = room.invitation
            if latest and latest.kind is kind and self._play.clock() - latest.made_at < SAME_MOMENT:
                return await self._enter(session, latest)
            return None
        if (race := await self._race_under_way(room)) is None:
            return None
        entry = await self._play.races.game_in(race, session.user_id)
        if entry and entry.outcome:
            raise RefusedError(
                tr("Others here are still racing. Start the next race once they finish.")
            )
        game = await self._play.races.start(session.visitor, race.id)
        room.note_playing(session.user_id, game)
        return game

    async def _race_under_way(self, room: Room) -> Race | None:
        """A members' race that someone here is running, even one that was started in chat."""
        now = self._play.clock()
        for each in room.present(now):
            race = await self._play.races.running_for(each.session.visitor)
            if race and race.takes_entries(now) and not (race.is_scheduled or race.setter_id):
                return race
        return None

    async def _open(self, session: BrowserSession, kind: MessageKind, level: str) -> Invitation:
        play = self._play
        if kind is MessageKind.RACE:
            race = await play.races.open(
                session.visitor, level if level in LEVELS else SPRINT_LEVEL
            )
            return Invitation(kind, race.id, race.opened_at, race.closes_at)
        game_id = await play.shared.open(session.visitor)
        return Invitation(kind, game_id, play.clock(), play.clock() + OPEN_FOR)

    async def _enter(self, session: BrowserSession, invitation: Invitation) -> AnyGame:
        invitation.joined.add(session.user_id)
        if invitation.kind is MessageKind.RACE:
            return await self._play.races.start(session.visitor, invitation.subject)
        return await self._play.shared.join(session.visitor, invitation.subject)
