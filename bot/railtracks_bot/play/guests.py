"""Games for people with no account. Their browser keeps the game, signed so it cannot be altered.

Guests have a series of their own, so their free hints are no help with a ranked puzzle.
"""

import base64
import hmac
import json
import zlib
from dataclasses import dataclass, replace
from datetime import date, datetime

from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.messages import tr

from . import released
from .dailies import DAILIES
from .errors import NoGameError, RefusedError
from .games.interface import AnyGame, LoadedGame
from .games.service import KINDS
from .keys import Keys
from .puzzles.pool import PuzzlePool
from .schedule.days import OUTSIDE, Clock, check_is_out, latest_date

FORMAT = 2


@dataclass(frozen=True)
class Guests:
    clock: Clock
    keys: Keys
    pool: PuzzlePool

    async def daily(self, day: date, level: str, saved: str) -> AnyGame:
        """Of any date that has begun somewhere. `saved` is from `save`, or empty for a new game."""
        if level not in DAILIES:
            raise RefusedError(tr("There is no such level."))
        check_is_out(day, latest_date(self.clock()))
        return self._load(await self.pool.dated(day, level, Series.GUEST), saved)

    def save(self, game: AnyGame) -> str:
        row = game.row
        data = {
            "format": FORMAT,
            "version": row.version,
            "state": row.state,
            "outcome": row.outcome,
            "points": row.points,
            "hints": row.hints,
            "started": row.started_at.isoformat(),
            "acted": row.acted_at.isoformat(),
            "played_ms": row.played_ms,
        }
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode())
        body = base64.urlsafe_b64encode(packed).decode()
        return f"{body}.{self._sign(game.puzzle, body)}"

    def _load(self, puzzle: PuzzleRow, saved: str) -> AnyGame:
        row = GameRow(0, puzzle.id, Mode.SOLO, None, OUTSIDE, self.clock(), self.clock())
        if saved:
            body, _, signature = saved.partition(".")
            if not (saved.isascii() and hmac.compare_digest(signature, self._sign(puzzle, body))):
                raise NoGameError(tr("The game saved in this browser is not one of this site's."))
            data = json.loads(zlib.decompress(base64.urlsafe_b64decode(body)))
            data = data if "format" in data else released.saved_game(data)
            row = replace(
                row,
                version=data["version"],
                state=data["state"],
                outcome=data["outcome"],
                points=data["points"],
                hints=data["hints"],
                started_at=datetime.fromisoformat(data["started"]),
                acted_at=datetime.fromisoformat(data["acted"]),
                played_ms=data["played_ms"],
            )
        kind, settings = KINDS[puzzle.kind], Settings()
        return LoadedGame(kind, puzzle, row, settings, kind.load(puzzle, row.state, 0, settings))

    def _sign(self, puzzle: PuzzleRow, body: str) -> str:
        return self.keys.sign("guest", puzzle.id, body)[:32]
