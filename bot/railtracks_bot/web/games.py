"""The routes that play: for a player with a link, and for a guest."""

from collections.abc import Callable

from aiohttp import web

from railtracks_bot.play.errors import BusyError, NoGameError
from railtracks_bot.play.games import railz, tracks
from railtracks_bot.play.games.railz import RailzView
from railtracks_bot.play.games.service import LoadedGame, Ticket, slot_of
from railtracks_bot.play.games.tracks import View
from railtracks_bot.play.guests import Guests
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.schedule.days import FIRST_DAY
from railtracks_bot.play.scoring.results import result_of
from railtracks_engine.errors import RailTracksError

from .limits import HINT_COST, Allowances
from .links import holder_of
from .requests import ActionRequest, GuestRequest, PlayerRequest
from .views import Json, written

OnMove = Callable[[int, int], None]
"""Told the ids of the player and the puzzle."""


class PlayerRoutes:
    def __init__(self, play: Play, allowances: Allowances, on_move: OnMove) -> None:
        self._play, self._allowances, self._on_move = play, allowances, on_move

    async def look(self, request: web.Request) -> web.Response:
        visitor, seat = await self._seat(request)
        if request.query.get("seen") == str(seat.record.version):
            return web.Response(status=204)
        return await self._answer(visitor, await _view(seat))

    async def act(self, request: web.Request) -> web.Response:
        visitor, seat = await self._seat(request)
        ask = PlayerRequest.model_validate_json(await request.read())
        _charge(self._allowances, request, ask.deed)
        try:
            view = await self._apply(visitor, seat, ask.deed, Ticket(ask.tab, ask.number))
        except (BusyError, NoGameError):
            raise
        except RailTracksError as refusal:
            return await self._answer(visitor, await _view(seat), refused=str(refusal))
        self._on_move(visitor.user_id, seat.entry.id)
        return await self._answer(visitor, view)

    async def _seat(self, request: web.Request) -> tuple[Visitor, LoadedGame]:
        shown = request.headers.get("Authorization", "").removeprefix("Bearer ")
        visitor, puzzle_id = holder_of(self._play, shown)
        slot = slot_of(await self._play.pool.get(puzzle_id))
        return visitor, await self._play.games.find(visitor, slot, puzzle_id)

    async def _apply(
        self, visitor: Visitor, seat: LoadedGame, deed: ActionRequest, ticket: Ticket
    ) -> View | RailzView:
        play, puzzle_id = self._play, seat.entry.id
        if seat.entry.level == RAILZ:
            cell = deed.cell()
            return await play.railz.place(visitor, puzzle_id, cell, turn=deed.turn, ticket=ticket)
        return await play.tracks.act(visitor, puzzle_id, deed.act(), ticket)

    async def _answer(self, visitor: Visitor, view: View | RailzView, **more: str) -> web.Response:
        record = view.seat.record
        # The key names the game in the browser's storage. It outlasts links, but not `forget`.
        key = self._play.keys.sign("page", record.user_id, record.puzzle_id, record.started_at)
        data: Json = written(view, self._play.clock()) | more | {"key": key[:16]}
        if record.ranked:
            result = await result_of(self._play, visitor, view.seat)
            place = result.standing and [result.standing.rank, result.standing.among]
            data["ranked"] = {"points": record.points, "streak": result.streak, "place": place}
        return web.json_response(data)


class GuestRoutes:
    """It keeps nothing: the same request gives the same game, so sending it twice is harmless."""

    def __init__(self, play: Play, allowances: Allowances) -> None:
        self._guests, self._clock, self._allowances = Guests(play), play.clock, allowances

    async def days(self, _request: web.Request) -> web.Response:
        return web.json_response({"first": str(FIRST_DAY), "today": str(self._guests.today())})

    async def act(self, request: web.Request) -> web.Response:
        ask = GuestRequest.model_validate_json(await request.read())
        _charge(self._allowances, request, ask.deed)
        seat = await self._guests.seat(ask.day or self._guests.today(), ask.level, ask.saved)
        more = {}
        try:
            view = await self._apply(seat, ask.deed)
        except RailTracksError as refusal:
            view, more = await _view(seat), {"refused": str(refusal)}
        more["saved"] = self._guests.seal(view.seat)
        return web.json_response(written(view, self._clock()) | more)

    async def _apply(self, seat: LoadedGame, deed: ActionRequest | None) -> View | RailzView:
        if deed is None:
            return await _view(seat)
        if seat.entry.level == RAILZ:
            return self._guests.place(seat, deed.cell(), deed.turn)
        return await self._guests.act(seat, deed.act())


async def _view(seat: LoadedGame) -> View | RailzView:
    return railz.view_of(seat) if seat.entry.level == RAILZ else await tracks.view_of(seat)


def _charge(allowances: Allowances, request: web.Request, deed: ActionRequest | None) -> None:
    if deed is None or deed.do == "hint":  # a look may have to work out the hint on show
        allowances.spend(request, HINT_COST - 1)
