"""The routes for a guest. They keep nothing, so sending a request twice is harmless."""

import zlib

from aiohttp import web

from railtracks_bot.play.costs import HINT_COST, MAKING_COST, SOLVING_COST, WALKTHROUGH_COST
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import FIRST_DAY, latest_date
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_bot.store.settings import Settings
from railtracks_engine.errors import RailTracksError
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json
from railtracks_engine.puzzle import Puzzle

from .limits import Allowances
from .marks import action_of
from .requests import Choice, GuestRequest, PuzzleRequest, language_of
from .review_view import written_review, written_walkthrough
from .views import refused, written


class GuestRoutes:
    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._guests, self._clock, self._allowances = play.guests, play.clock, allowances
        self._jobs, self._reviews = play.jobs, play.reviews

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/guest", self._days),
            web.post("/api/guest/game", self._act),
            web.post("/api/guest/review", self._review),
            web.post("/api/guest/walkthrough", self._walkthrough),
            web.post("/api/guest/practice", self._practice),
            web.post("/api/guest/check", self._check),
        ]

    async def _days(self, _request: web.Request) -> web.Response:
        now = self._clock()
        days = {"first": FIRST_DAY, "latest": latest_date(now)}
        return web.json_response({name: str(day) for name, day in days.items()})

    async def _act(self, request: web.Request) -> web.Response:
        asked, now = GuestRequest.model_validate_json(await request.read()), self._clock()
        # A look may work out the hint on show.
        self._allowances.spend(request, asked.action.extra_cost if asked.action else HINT_COST - 1)
        game = await self._game(request, asked)
        language, more = language_of(request), {}
        try:
            if asked.action:
                game = await game.after(action_of(asked.action), now, self._jobs)
            else:  # Between moves, a guest's clock is kept by their device.
                now = game.row.acted_at
        except RailTracksError as refusal:
            more = refused(refusal, language)
        more["saved"] = self._guests.save(game)
        return web.json_response(await written(game, now, language, self._jobs) | more)

    async def _review(self, request: web.Request) -> web.Response:
        review = await self._reviews.of(*await self._to_review(request))
        return web.json_response(written_review(review, language_of(request)))

    async def _walkthrough(self, request: web.Request) -> web.Response:
        walkthrough = await self._reviews.walkthrough(*await self._to_review(request))
        return web.json_response(await written_walkthrough(walkthrough, language_of(request)))

    async def _to_review(self, request: web.Request) -> tuple[AnyGame, int]:
        """The game, and who waits for the work."""
        game = await self._game(request, GuestRequest.model_validate_json(await request.read()))
        self._allowances.spend(request, WALKTHROUGH_COST)
        return game, self._owner(request)

    async def _practice(self, request: web.Request) -> web.Response:
        asked = Choice.model_validate_json(await request.read())
        self._allowances.spend(request, MAKING_COST)
        puzzle = await self._guests.new_practice(
            asked.practice or "", asked.size, self._owner(request)
        )
        return web.json_response({"puzzle": puzzle_to_json(puzzle)})

    async def _check(self, request: web.Request) -> web.Response:
        asked = PuzzleRequest.model_validate_json(await request.read())
        await self._brought(request, puzzle_from_json(asked.puzzle), None)
        return web.Response(status=204)

    async def _game(self, request: web.Request, asked: GuestRequest) -> AnyGame:
        if asked.lesson is not None:
            puzzle = self._guests.lesson(asked.lesson)
        elif asked.puzzle is not None:
            puzzle = await self._brought(request, puzzle_from_json(asked.puzzle), asked.practice)
        else:
            puzzle = await self._guests.daily(asked.day or self._clock().date(), asked.level)
        return self._guests.load(puzzle, asked.saved, Settings(auto_cross=asked.auto_cross))

    async def _brought(self, request: web.Request, puzzle: Puzzle, level: str | None) -> PuzzleRow:
        if not self._guests.has_checked(puzzle, level):
            self._allowances.spend(request, SOLVING_COST)
        return await self._guests.brought(puzzle, level, self._owner(request))

    def _owner(self, request: web.Request) -> int:
        """The worker takes one job at a time from each owner. No player's id is below zero."""
        return -1 - zlib.crc32(str(self._allowances.payer(request)).encode(errors="replace"))
