"""The routes for a Discord player, whose games the server keeps."""

from aiohttp import web

from railtracks_bot.locales import language_for
from railtracks_bot.play.costs import SOLVING_COST, WALKTHROUGH_COST
from railtracks_bot.play.dailies import LEVELS, SCHEDULED
from railtracks_bot.play.errors import BusyError, NoGameError, RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.service import RequestId
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_engine.errors import RailTracksError
from railtracks_engine.formats import puzzle_from_json
from railtracks_engine.messages import tr

from .limits import Allowances
from .marks import action_of
from .race_view import shows_standings
from .requests import (
    PlayerChoice,
    PlayerRequest,
    PuzzleRequest,
    SettingsRequest,
    WhichGame,
    language_of,
)
from .review_view import written_review, written_walkthrough
from .sessions import session_of
from .views import refused, written_for


class PlayerRoutes:
    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._play, self._allowances = play, allowances

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/game", self._look),
            web.post("/api/game/action", self._act),
            web.get("/api/game/review", self._review),
            web.get("/api/game/walkthrough", self._walkthrough),
            web.post("/api/game/challenge", self._challenge),
            web.post("/api/player/open", self._open),
            web.post("/api/player/check", self._check),
            web.post("/api/player/settings", self._settings),
        ]

    async def _look(self, request: web.Request) -> web.Response:
        visitor, game_id = await self._which(request)
        # A poll names the version that it has, and must not restart a clock that has stopped.
        games = self._play.games
        game = await (games.load if "seen" in request.query else games.resume)(visitor, game_id)
        if request.query.get("seen") == str(game.row.version) and not shows_standings(game):
            return web.Response(status=204)
        return web.json_response(await written_for(self._play, visitor, game, language_of(request)))

    async def _act(self, request: web.Request) -> web.Response:
        visitor, game_id = await self._which(request)
        asked = PlayerRequest.model_validate_json(await request.read())
        self._allowances.spend(request, asked.action.extra_cost)
        language, more = language_of(request), {}
        try:
            action, request_id = action_of(asked.action), RequestId(asked.tab, asked.number)
            game = await self._play.games.act(visitor, game_id, action, request_id)
        except (BusyError, NoGameError):
            raise
        except RailTracksError as refusal:
            game = await self._play.games.load(visitor, game_id)
            more = refused(refusal, language)
        return web.json_response(await written_for(self._play, visitor, game, language) | more)

    async def _review(self, request: web.Request) -> web.Response:
        review = await self._play.reviews.of(*await self._to_review(request))
        return web.json_response(written_review(review, language_of(request)))

    async def _walkthrough(self, request: web.Request) -> web.Response:
        walkthrough = await self._play.reviews.walkthrough(*await self._to_review(request))
        return web.json_response(await written_walkthrough(walkthrough, language_of(request)))

    async def _to_review(self, request: web.Request) -> tuple[AnyGame, int]:
        """The game, and who waits for the work."""
        visitor, game_id = await self._which(request)
        self._allowances.spend(request, WALKTHROUGH_COST)
        return await self._play.games.load(visitor, game_id), visitor.user_id

    async def _challenge(self, request: web.Request) -> web.Response:
        visitor, game_id = await self._which(request)
        channel_id = (await session_of(self._play, request)).channel_id
        if visitor.server_id == OUTSIDE or not channel_id:
            raise RefusedError(
                tr("To set a challenge, open this board from a channel that I can post in.")
            )
        self._allowances.spend(request, SOLVING_COST)
        await self._play.challenges.open(visitor, game_id, channel_id)
        return web.Response(status=204)

    async def _open(self, request: web.Request) -> web.Response:
        visitor = await self._visitor(request)
        asked = PlayerChoice.model_validate_json(await request.read())
        self._allowances.spend(request, SOLVING_COST if asked.puzzle or asked.practice else 1)
        return web.json_response({"game": (await self._opened(visitor, asked)).id})

    async def _opened(self, visitor: Visitor, asked: PlayerChoice) -> AnyGame:
        opener = self._play.opener
        if asked.race is not None:
            return await self._play.races.start(visitor, asked.race)
        if asked.shared is not None:
            return await self._play.shared.join(visitor, asked.shared)
        if asked.lesson is not None:
            return await opener.lesson(visitor, asked.lesson)
        if asked.puzzle is not None:
            return await opener.custom(visitor, puzzle_from_json(asked.puzzle))
        if asked.practice in LEVELS:
            return await opener.practice(visitor, asked.practice, asked.size)
        if asked.practice:
            return await opener.practice_on(visitor, asked.practice)
        if asked.level in SCHEDULED:
            return await opener.daily(visitor, asked.level, asked.day)
        raise RefusedError(tr("There is no such level."))

    async def _check(self, request: web.Request) -> web.Response:
        visitor = await self._visitor(request)
        puzzle = puzzle_from_json(PuzzleRequest.model_validate_json(await request.read()).puzzle)
        self._allowances.spend(request, SOLVING_COST)
        await self._play.opener.checked_solution(puzzle, visitor.user_id)
        return web.Response(status=204)

    async def _settings(self, request: web.Request) -> web.Response:
        visitor = await self._visitor(request)
        asked = SettingsRequest.model_validate_json(await request.read())
        if asked.auto_cross is not None:
            await self._play.players.choose(visitor.user_id, auto_cross=asked.auto_cross)
        if asked.language is not None:
            code = language_for(asked.language).code if asked.language else None
            await self._play.players.choose(visitor.user_id, language=code)
        return web.Response(status=204)

    async def _which(self, request: web.Request) -> tuple[Visitor, int]:
        session = await session_of(self._play, request)
        wanted = WhichGame.model_validate(dict(request.query)).game
        return session.visitor, session.game_id if wanted is None else wanted

    async def _visitor(self, request: web.Request) -> Visitor:
        return (await session_of(self._play, request)).visitor
