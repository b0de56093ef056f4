"""Games for people with no account. Their browser keeps the game, sealed so it cannot be altered.

Guests have a series of their own, so their free hints are no help with a ranked puzzle.
"""

import base64
import hmac
import json
import zlib
from dataclasses import replace
from datetime import date, datetime

from railtracks_bot.store.games import GameRow
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import Series
from railtracks_engine.grid import Cell

from .errors import NoGameError, RefusedError
from .games import railz, tracks
from .games.service import LoadedGame
from .installation import Play
from .schedule.days import check_is_out
from .schedule.posts import POSTABLE


class Guests:
    def __init__(self, play: Play) -> None:
        self._play = play

    def today(self) -> date:
        return self._play.clock().date()

    async def seat(self, day: date, level: str, sealed: str) -> LoadedGame:
        """`sealed` is what `seal` gave, or empty for a new game."""
        if level not in POSTABLE:
            raise RefusedError("There is no such level.")
        check_is_out(day, self.today())
        entry = await self._play.pool.dated(day, level, Series.GUEST)
        if not sealed:
            return LoadedGame(entry, GameRow(0, entry.id, self._play.clock()), Settings())
        body, _, signature = sealed.partition(".")
        if not (sealed.isascii() and hmac.compare_digest(signature, self._sign(entry.id, body))):
            raise NoGameError("The game saved in this browser is not one of this site's.")
        saved = json.loads(zlib.decompress(base64.urlsafe_b64decode(body)))
        for name in ("started_at", "finished_at"):
            saved[name] = saved[name] and datetime.fromisoformat(saved[name])
        return LoadedGame(entry, GameRow(**saved), Settings())

    def seal(self, seat: LoadedGame) -> str:
        text = json.dumps(vars(seat.record), default=datetime.isoformat, separators=(",", ":"))
        body = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
        return f"{body}.{self._sign(seat.entry.id, body)}"

    async def act(self, seat: LoadedGame, act: tracks.Act) -> tracks.View:
        record, sitting = await tracks.acted(seat, act)
        return await tracks.view_of(self._with(seat, record), sitting)

    def place(self, seat: LoadedGame, cell: Cell, turn: int) -> railz.RailzView:
        return railz.view_of(self._with(seat, railz.placed(seat, cell, turn)))

    def _with(self, seat: LoadedGame, record: GameRow) -> LoadedGame:
        ended = record.outcome is not None
        finished_at = self._play.clock() if ended else None
        record = replace(record, version=record.version + 1, finished_at=finished_at)
        return replace(seat, record=record, just_ended=ended)

    def _sign(self, puzzle_id: int, body: str) -> str:
        return self._play.keys.sign("guest", puzzle_id, body)[:32]
