"""Games for people with no account. Their browser keeps the game, sealed so it cannot be altered.

Guests have a series of their own, so their free hints are no help with a ranked puzzle.
"""

import base64
import hmac
import json
import zlib
from dataclasses import replace
from datetime import date, datetime

from railtracks_engine.grid import Cell

from ..store.games import Record
from ..store.players import Settings
from ..store.puzzles import Series
from . import railz, tracks
from .days import check_is_out
from .errors import NoGameError, RefusedError
from .games import Seat
from .installation import Play
from .posts import POSTABLE


class Guests:
    def __init__(self, play: Play) -> None:
        self._play = play

    def today(self) -> date:
        return self._play.clock().date()

    async def seat(self, day: date, level: str, sealed: str) -> Seat:
        """`sealed` is what `seal` gave, or empty for a new game."""
        if level not in POSTABLE:
            raise RefusedError("There is no such level.")
        check_is_out(day, self.today())
        entry = await self._play.shelf.dated(day, level, Series.GUEST)
        if not sealed:
            return Seat(entry, Record(0, entry.id, self._play.clock()), Settings())
        body, _, signature = sealed.partition(".")
        if not (sealed.isascii() and hmac.compare_digest(signature, self._sign(entry.id, body))):
            raise NoGameError("The game saved in this browser is not one of this site's.")
        saved = json.loads(zlib.decompress(base64.urlsafe_b64decode(body)))
        for name in ("started_at", "finished_at"):
            saved[name] = saved[name] and datetime.fromisoformat(saved[name])
        return Seat(entry, Record(**saved), Settings())

    def seal(self, seat: Seat) -> str:
        text = json.dumps(vars(seat.record), default=datetime.isoformat, separators=(",", ":"))
        body = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
        return f"{body}.{self._sign(seat.entry.id, body)}"

    async def act(self, seat: Seat, act: tracks.Act) -> tracks.View:
        record, sitting = await tracks.acted(seat, act)
        return await tracks.view_of(self._with(seat, record), sitting)

    def place(self, seat: Seat, cell: Cell, turn: int) -> railz.RailzView:
        return railz.view_of(self._with(seat, railz.placed(seat, cell, turn)))

    def _with(self, seat: Seat, record: Record) -> Seat:
        ended = record.outcome is not None
        finished_at = self._play.clock() if ended else None
        record = replace(record, version=record.version + 1, finished_at=finished_at)
        return replace(seat, record=record, just_ended=ended)

    def _sign(self, puzzle_id: int, body: str) -> str:
        return self._play.keys.sign("guest", puzzle_id, body)[:32]
