"""Games for people with no account. Their browser keeps the game, signed so it cannot be altered.

Guests have a series of their own, so their free hints are no help with a ranked puzzle.
"""

import base64
import hmac
import json
import zlib
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from cachetools import TTLCache
from itsdangerous import BadData

from railtracks_bot.play.puzzles.bodies import made_of
from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_bot.store.settings import Settings
from railtracks_engine.generator import SIZES, check_level_size
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.solver import Solution

from .dailies import LEVELS, SCHEDULED
from .errors import NoGameError, RefusedError
from .games.interface import AnyGame, LoadedGame
from .games.opener import Opener
from .games.service import KINDS
from .games.topics import TOPICS
from .games.tracks import TRACKS
from .keys import Keys
from .puzzles.maker import PuzzleMaker
from .puzzles.pool import PuzzlePool
from .schedule.days import OUTSIDE, Clock, check_is_out, latest_date

FORMAT = 2
RECHECK_AFTER = 600
"""Seconds for which a puzzle that a guest brought is remembered, in memory only."""
_PRACTICE = (*LEVELS, *TOPICS)


class Guests:
    def __init__(
        self, clock: Clock, keys: Keys, pool: PuzzlePool, opener: Opener, maker: PuzzleMaker
    ) -> None:
        self._maker = maker
        self._clock, self._keys, self._pool, self._opener = clock, keys, pool, opener
        self._checked: TTLCache[tuple[Puzzle, str | None], PuzzleRow] = TTLCache(512, RECHECK_AFTER)

    async def daily(self, day: date, level: str) -> PuzzleRow:
        """Of any date that has begun somewhere."""
        _check_level(level, SCHEDULED)
        check_is_out(day, latest_date(self._clock()))
        return await self._pool.dated(day, level, Series.GUEST)

    def lesson(self, key: str) -> PuzzleRow:
        for lesson in LESSONS:
            if lesson.key == key:
                return _unstored(Series.LESSON, key, lesson.puzzle, lesson.solution)
        raise RefusedError(tr("There is no such lesson."))

    async def new_practice(self, level: str, size: int | None, owner: int) -> Puzzle:
        """For the browser to keep, and to bring with each move."""
        _check_level(level, _PRACTICE)
        if topic := TOPICS.get(level):
            return (await self._maker.make_for(topic, owner))[0]
        if size is not None:
            check_level_size(Level(level), size)
        return (await self._maker.make(Level(level), owner, size))[0]

    def has_checked(self, puzzle: Puzzle, level: str | None) -> bool:
        """Whether `brought` can answer without solving it."""
        return (puzzle, level) in self._checked

    async def brought(self, puzzle: Puzzle, level: str | None, owner: int) -> PuzzleRow:
        """Practice at that level, or else one that the guest entered. Both are checked alike."""
        if level is not None:
            _check_level(level, _PRACTICE)
        if (row := self._checked.get((puzzle, level))) is None:
            solution = await self._opener.checked_solution(puzzle, owner)
            series = Series.PRACTICE if level else Series.CUSTOM
            row = _unstored(series, level or "custom", puzzle, solution)
            self._checked[puzzle, level] = row
        return row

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
        return self._keys.serializer("guest").dumps(data, salt=_salt(game.puzzle))

    def load(self, puzzle: PuzzleRow, saved: str, settings: Settings) -> AnyGame:
        """`saved` is from `save`, or empty for a new game."""
        row = GameRow(0, puzzle.id, Mode.SOLO, None, OUTSIDE, self._clock(), self._clock())
        if saved:
            data = self._read(puzzle, saved)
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
        kind = KINDS[puzzle.kind]
        return LoadedGame(kind, puzzle, row, settings, kind.load(puzzle, row.state, 0, settings))

    def _read(self, puzzle: PuzzleRow, saved: str) -> dict[str, Any]:
        with suppress(BadData):
            text = saved.encode(errors="replace")
            return dict(self._keys.serializer("guest").loads(text, salt=_salt(puzzle)))
        # Earlier releases signed in their own way, and browsers still hold those saves.
        body, _, signature = saved.partition(".")
        if saved.isascii():
            expected = self._keys.sign("guest", _identity(puzzle), body)[:32]
            if hmac.compare_digest(signature, expected):
                data = json.loads(zlib.decompress(base64.urlsafe_b64decode(body)))
                return dict(data) if "format" in data else _from_first_format(data)
        raise NoGameError(tr("The game saved in this browser is not one of this site's."))


def _salt(puzzle: PuzzleRow) -> str:
    """Ties a save to its puzzle."""
    return f"guest {_identity(puzzle)}"


def _identity(puzzle: PuzzleRow) -> int | str:
    return puzzle.id or json.dumps(puzzle.body, sort_keys=True)


def _check_level(level: str, levels: Container[str]) -> None:
    if level not in levels:
        raise RefusedError(tr("There is no such level."))


def _unstored(series: Series, level: str, puzzle: Puzzle, solution: Solution) -> PuzzleRow:
    unusual = series is Series.PRACTICE and level in LEVELS and puzzle.width != SIZES[Level(level)]
    body, size = made_of(puzzle, solution).body, puzzle.width if unusual else None
    return PuzzleRow(0, TRACKS.name, series, level, None, body, size)


def _from_first_format(old: dict[str, Any]) -> dict[str, Any]:
    """Converts a saved game that has no format number to today's format."""
    started, finished = old["started_at"], old["finished_at"]
    played = datetime.fromisoformat(finished or started) - datetime.fromisoformat(started)
    kept = {key: old[key] for key in ("version", "state", "outcome", "points", "hints")}
    times = {"started": started, "acted": finished or started}
    return kept | times | {"played_ms": played // timedelta(milliseconds=1)}
