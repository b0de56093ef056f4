"""What a Discord player has around the board: their day, their calendar and their stats."""

from datetime import date

from aiohttp import web

from railtracks_bot.play.costs import LISTING_COST, SOLVING_COST
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.games.interface import Json, LoadedGame
from railtracks_bot.play.games.service import KINDS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, GRACE, OUTSIDE
from railtracks_bot.play.scoring.stats import stats_of
from railtracks_bot.store.games import GameRow, Mode
from railtracks_engine.messages import Language

from .limits import Allowances
from .requests import MonthRequest, language_of
from .sessions import session_of
from .views import together, written, written_for

_GAMES_IN_HAND = 10


class LobbyRoutes:
    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._play, self._allowances = play, allowances

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/player", self._today),
            web.get("/api/player/month", self._month),
            web.get("/api/player/stats", self._stats),
            web.get("/api/player/games", self._games),
            web.get("/api/player/together", self._together),
        ]

    async def _today(self, request: web.Request) -> web.Response:
        play, visitor = self._play, await self._visitor(request, 0)
        today = await play.players.today(visitor)
        ends_at = (await play.players.schedule(visitor)).end_of(today)
        return web.json_response(
            {
                "first": str(FIRST_DAY),
                "today": str(today),
                "openBy": ends_at.isoformat(),
                "finishBy": (ends_at + GRACE).isoformat(),
                "played": await self._played(visitor, today, today),
                "inServer": visitor.server_id != OUTSIDE,
            }
        )

    async def _month(self, request: web.Request) -> web.Response:
        visitor = await self._visitor(request, 1)
        first = date.fromisoformat(f"{MonthRequest.model_validate(dict(request.query)).month}-01")
        return web.json_response(await self._played(visitor, first, first + 30 * DAY))

    async def _stats(self, request: web.Request) -> web.Response:
        user_id = (await self._visitor(request, SOLVING_COST)).user_id
        stats = await stats_of(self._play.database, user_id)
        streak = await self._play.streaks.of_player(user_id)
        gains = await self._play.reviews.gains_of(user_id)
        return web.json_response(
            {
                "streak": streak.current,
                "bestStreak": streak.best,
                "seconds": {level: stats.seconds[level] for level in LEVELS},
                "hints": stats.hints,
                "railzBest": max(stats.points["railz"], default=None),
                "gains": [language_of(request).say(gain.message) for gain in gains],
            }
        )

    async def _games(self, request: web.Request) -> web.Response:
        """Today's puzzles and the games in hand, for the page to keep. No clock is started."""
        play, language = self._play, language_of(request)
        visitor = await self._visitor(request, LISTING_COST)
        today = await play.players.today(visitor)
        played = (await play.games.played(visitor.user_id, today, today)).get(today, {})
        in_hand = (await play.games.unfinished(visitor.user_id, 1, _GAMES_IN_HAND)).games
        views = [
            await self._blank(visitor, today, name, language)
            for name in DAILIES
            if name not in played
        ]
        for game_id in {row.id for row in played.values()} | {game.id for game in in_hand}:
            game = await play.games.load(visitor, game_id)
            views.append(await written_for(play, visitor, game, language))
        answer = web.json_response({"games": views})
        answer.enable_compression()
        return answer

    async def _together(self, request: web.Request) -> web.Response:
        visitor = await self._visitor(request, LISTING_COST)
        return web.json_response(await together(self._play, visitor, language_of(request)))

    async def _blank(self, visitor: Visitor, day: date, name: str, language: Language) -> Json:
        """A daily that the player has not opened. It shows no more than the daily post does."""
        play, now = self._play, self._play.clock()
        puzzle, settings = (
            await play.pool.dated(day, name),
            await play.players.settings(visitor.user_id),
        )
        kind = KINDS[puzzle.kind]
        row = GameRow(0, puzzle.id, Mode.SOLO, None, OUTSIDE, now, now, state=kind.first_state())
        game = LoadedGame(kind, puzzle, row, settings, kind.load(puzzle, row.state, 0, settings))
        key = play.keys.sign("page", visitor.user_id, puzzle.id)[:16]
        return await written(game, now, language, play.jobs) | {"key": key}

    async def _played(self, visitor: Visitor, first: date, last: date) -> Json:
        played = await self._play.games.played(visitor.user_id, first, last)
        return {
            str(day): {
                name: {"version": row.version, "outcome": row.outcome} for name, row in rows.items()
            }
            for day, rows in played.items()
        }

    async def _visitor(self, request: web.Request, cost: float) -> Visitor:
        visitor = (await session_of(self._play, request)).visitor
        self._allowances.spend(request, cost)
        return visitor
