"""The routes that play: for a player with a link, and for a guest."""

from aiohttp import web

from railtracks_bot.locales import language_for
from railtracks_bot.play.errors import BusyError, NoGameError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.service import Ticket
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import FIRST_DAY, latest_date
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import Language, Text

from .limits import HINT_COST, Allowances
from .links import holder_of
from .requests import ActionRequest, GuestRequest, PlayerRequest
from .views import written


def language_of(request: web.Request) -> Language:
    return language_for(request.headers.get("Accept-Language", "").split(",")[0].split(";")[0])


class PlayerRoutes:
    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._play, self._allowances = play, allowances

    async def look(self, request: web.Request) -> web.Response:
        visitor, game_id = await self._holder(request)
        game = await self._play.games.load(visitor, game_id)
        if request.query.get("seen") == str(game.row.version):
            return web.Response(status=204)
        return await self._answer(request, visitor, game)

    async def act(self, request: web.Request) -> web.Response:
        games, (visitor, game_id) = self._play.games, await self._holder(request)
        asked = PlayerRequest.model_validate_json(await request.read())
        _charge(self._allowances, request, asked.deed)
        try:
            ticket = Ticket(asked.tab, asked.number)
            game = await games.act(visitor, game_id, asked.deed.action(), ticket)
        except (BusyError, NoGameError):
            raise
        except RailTracksError as refusal:
            game = await games.load(visitor, game_id)
            return await self._answer(request, visitor, game, refusal.message)
        return await self._answer(request, visitor, game)

    async def _holder(self, request: web.Request) -> tuple[Visitor, int]:
        shown = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return await holder_of(self._play, shown)

    async def _answer(
        self, request: web.Request, visitor: Visitor, game: AnyGame, refused: Text = ""
    ) -> web.Response:
        play, row, language = self._play, game.row, language_of(request)
        data = await written(game, play.clock(), language)
        # The key names the game in the browser's storage. It outlasts links, but not `forget`.
        data["key"] = play.keys.sign("page", visitor.user_id, row.puzzle_id, row.started_at)[:16]
        if refused:
            data["refused"] = language.say(refused)
        if row.ranked:
            result = await play.results.of(visitor, game)
            place = result.standing and [result.standing.rank, result.standing.among]
            streak = result.streak.current if result.streak else 0
            data["ranked"] = {"points": row.points, "streak": streak, "place": place}
        elif not row.version and (warning := await play.results.warning(visitor, game)):
            data["notice"] = language.say(warning)
        return web.json_response(data)


class GuestRoutes:
    """It keeps nothing: the same request gives the same game, so sending it twice is harmless."""

    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._guests, self._clock, self._allowances = play.guests, play.clock, allowances

    async def days(self, _request: web.Request) -> web.Response:
        now = self._clock()
        days = {"first": FIRST_DAY, "today": now.date(), "latest": latest_date(now)}
        return web.json_response({name: str(day) for name, day in days.items()})

    async def act(self, request: web.Request) -> web.Response:
        asked, now = GuestRequest.model_validate_json(await request.read()), self._clock()
        _charge(self._allowances, request, asked.deed)
        game = await self._guests.daily(asked.day or now.date(), asked.level, asked.saved)
        language, more = language_of(request), {}
        try:
            game = await game.after(asked.deed.action(), now) if asked.deed else game
        except RailTracksError as refusal:
            more["refused"] = language.say(refusal.message)
        more["saved"] = self._guests.save(game)
        return web.json_response(await written(game, now, language) | more)


def _charge(allowances: Allowances, request: web.Request, asked: ActionRequest | None) -> None:
    if asked is None or asked.do == "hint":  # a look may have to work out the hint on show
        allowances.spend(request, HINT_COST - 1)
