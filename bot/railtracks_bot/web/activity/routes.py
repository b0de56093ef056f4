"""The routes that only the Activity uses. For the rest it has a pass, as a link does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from importlib.resources import files
from typing import Any, Literal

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
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.web.limits import Allowances
from railtracks_bot.web.links import pass_for
from railtracks_bot.web.requests import Id, Name, language_of
from railtracks_engine.messages import tr

from .discord_api import Discord
from .login import Logins, Participant, read_participant
from .rooms import Invitation, Presence, Room, Rooms, percent_done

DISCORD_ORIGINS = (
    "https://discord.com https://*.discord.com https://discordapp.com https://*.discordapp.com"
)
NO_SDK = (
    "The Activity is off until Discord's SDK is bundled: "
    "run `make activity` in a checkout, or use the Docker image."
)
PEOPLE_SHOWN = 25
SAME_MOMENT = timedelta(seconds=10)
"""Two who start a race this close together mean the same race."""

log = logging.getLogger(__name__)


def sdk_is_bundled() -> bool:
    return (files("railtracks_bot.web") / "static/activity/discord-sdk.mjs").is_file()


@dataclass(frozen=True)
class Activity:
    """What the Activity needs of Discord and of the bot."""

    discord: Discord
    has_bot: Callable[[int], Awaitable[bool]]
    announce: Callable[[MessageKind, int, int, int], Coroutine[Any, Any, None]]
    """Posts a race or a shared board, given its id, a server and a channel."""
    stand_in: Sequence[web.RouteDef] = ()
    """Of a page on this site that frames the board in Discord's place, as in the demo."""

    @property
    def framed_by(self) -> str:
        return "'self'" if self.stand_in else DISCORD_ORIGINS


class _LoginRequest(BaseModel):
    code: str = Field(pattern=r"^[!-~]{1,256}$")
    instance: str = Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")


class _Report(BaseModel):
    participant: str
    game: Id | None = None


class _Start(BaseModel):
    participant: str
    kind: Literal["race", "shared"]
    level: Name = ""


class ActivityRoutes:
    def __init__(self, play: Play, allowances: Allowances, activity: Activity) -> None:
        self._play, self._allowances, self._activity = play, allowances, activity
        self._logins, self._rooms = Logins(play, activity.discord, activity.has_bot), Rooms()
        self._posting: set[asyncio.Task[None]] = set()

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/api/activity", self._describe)
        app.router.add_post("/api/activity/login", self._log_in)
        app.router.add_post("/api/activity/room", self._report)
        app.router.add_post("/api/activity/start", self._start)
        app.add_routes(self._activity.stand_in)
        app.on_cleanup.append(self._stop_posting)

    async def _describe(self, _request: web.Request) -> web.Response:
        return web.json_response({"clientId": str(self._activity.discord.application_id)})

    async def _log_in(self, request: web.Request) -> web.Response:
        asked, play = _LoginRequest.model_validate_json(await request.read()), self._play
        address = self._allowances.payer(request)
        participant, language, token = await self._logins.log_in(
            asked.code, asked.instance, address
        )
        launch = await play.launches.take(participant.user_id)
        return web.json_response(
            {
                "pass": pass_for(play, participant.visitor, 0, language),
                "participant": participant.signed(play),
                "accessToken": token,
                "game": launch and launch.game_id,
                "level": await self._next_level(participant),
            }
        )

    async def _next_level(self, participant: Participant) -> str:
        today = await self._play.players.today(participant.visitor)
        played = (await self._play.games.played(participant.user_id, today, today)).get(today, {})
        left = (level for level in LEVELS if level not in played or not played[level].outcome)
        return next(left, LEVELS[0])

    async def _report(self, request: web.Request) -> web.Response:
        """The page says which game it has open, and is told about the room."""
        asked, play = _Report.model_validate_json(await request.read()), self._play
        participant, now, say = (
            read_participant(play, asked.participant),
            play.clock(),
            language_of(request).say,
        )
        room = self._rooms.of(participant)
        room.people[participant.user_id] = await self._presence(participant, room, asked.game)
        people = [
            {"name": p.name, "title": say(p.title), "percent": p.percent, "outcome": p.outcome}
            for p in room.others(participant.user_id, now)[:PEOPLE_SHOWN]
        ]
        invited = room.invitation_for(participant.user_id, now)
        launch = await play.launches.waiting(participant.user_id)
        return web.json_response(
            {
                "people": people,
                "canStart": participant.server_id != OUTSIDE,
                "invitation": invited
                and {"race" if invited.kind is MessageKind.RACE else "shared": invited.subject},
                "hintSeconds": HINT_SECONDS,
                # They pressed a board's button in chat, with the Activity already open.
                "launch": launch and {"game": launch.game_id, "at": launch.at.isoformat()},
            }
        )

    async def _presence(
        self, participant: Participant, room: Room, game_id: int | None
    ) -> Presence:
        listed = await self._play.players.why_unlisted(participant.visitor) is None
        presence = Presence(participant.name, self._play.clock(), listed)
        with suppress(NoGameError):
            if game_id:
                game = await self._play.games.load(participant.visitor, game_id)
                room.note_playing(participant.user_id, game)
                percent, outcome = percent_done(game), game.row.outcome
                return replace(presence, title=game.title, percent=percent, outcome=outcome)
        return presence

    async def _start(self, request: web.Request) -> web.Response:
        asked, play = _Start.model_validate_json(await request.read()), self._play
        participant = read_participant(play, asked.participant)
        if participant.server_id == OUTSIDE:
            raise RefusedError(tr("That works only in a server that has added the bot."))
        self._play.costs.charge(participant.user_id, SOLVING_COST)
        room, kind = (
            self._rooms.of(participant),
            MessageKind.RACE if asked.kind == "race" else MessageKind.BOARD,
        )
        async with room.starting:
            latest = room.invitation
            if latest and latest.kind is kind and play.clock() - latest.made_at < SAME_MOMENT:
                return web.json_response({"game": (await self._enter(participant, latest)).id})
            room.invitation = latest = await self._open(participant, kind, asked.level)
            try:
                return web.json_response({"game": (await self._enter(participant, latest)).id})
            finally:
                self._post(participant, latest)

    async def _open(self, participant: Participant, kind: MessageKind, level: str) -> Invitation:
        play = self._play
        if kind is MessageKind.RACE:
            race = await play.races.open(
                participant.visitor, level if level in LEVELS else SPRINT_LEVEL
            )
            return Invitation(kind, race.id, race.opened_at, race.closes_at)
        game_id = await play.shared.open(participant.visitor)
        return Invitation(kind, game_id, play.clock(), play.clock() + OPEN_FOR)

    async def _enter(self, participant: Participant, invitation: Invitation) -> AnyGame:
        invitation.joined.add(participant.user_id)
        if invitation.kind is MessageKind.RACE:
            return await self._play.races.start(participant.visitor, invitation.subject)
        return await self._play.shared.join(participant.visitor, invitation.subject)

    def _post(self, participant: Participant, made: Invitation) -> None:
        """Not awaited, since a race's clock is already running."""
        posting = self._activity.announce(
            made.kind, made.subject, participant.server_id, participant.channel_id
        )
        self._posting.add(task := asyncio.create_task(posting))
        task.add_done_callback(self._posted)

    def _posted(self, task: asyncio.Task[None]) -> None:
        self._posting.remove(task)
        if not task.cancelled() and task.exception():
            log.error("A game from the Activity was not posted", exc_info=task.exception())

    async def _stop_posting(self, _app: web.Application) -> None:
        for task in self._posting:
            task.cancel()
        await asyncio.gather(*self._posting, return_exceptions=True)
