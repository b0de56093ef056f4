"""Looking back on a game of Rail Tracks, once that can no longer help anyone to score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache

from railtracks_bot.store import records
from railtracks_bot.store.database import Database
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_engine.generator import EXPRESS_SIZE
from railtracks_engine.hints import KeyMoment, Pattern, Stage, Technique, key_moments, walkthrough
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.record import Record
from railtracks_engine.reviews import Gain, Review, Timing, gains, review, timings
from railtracks_engine.solver import Solution

from .dailies import EXPRESS
from .errors import RefusedError
from .games.interface import AnyGame
from .games.tracks import TRACKS
from .jobs import Jobs
from .puzzles.bodies import puzzle_of
from .puzzles.pool import PuzzlePool

GAMES_COMPARED = 10
"""A player's pace compares so many of their first games with as many of their latest."""

_WITH_PATTERNS = (Level.HARD, Level.EXPERT, EXPRESS.name, Technique.TRY_IT, *Pattern)
_Made = TypeVar("_Made")


class Walkthrough(NamedTuple):
    stages: tuple[Stage, ...]
    keys: list[int]
    """The indexes of the stages that are key moments."""


@dataclass(frozen=True)
class Reviews:
    """It remembers what depends only on a puzzle, since each page of a review asks again."""

    database: Database
    jobs: Jobs
    pool: PuzzlePool
    _keys: LRUCache[Puzzle, Any] = field(default_factory=lambda: LRUCache(512))
    _stages: LRUCache[Puzzle, Any] = field(default_factory=lambda: LRUCache(8))

    async def of(self, game: AnyGame, owner: int) -> Review:
        """`owner` is who waits for it, as in `Jobs.run_long`."""
        _check_allowed(game)
        state, keys = game.state, await self._key_moments(game.puzzle, owner)
        played = state.board, state.solution, state.record, game.row.seconds
        return await self.jobs.run(review, *played, keys)

    async def walkthrough(self, game: AnyGame, owner: int) -> Walkthrough:
        _check_allowed(game)
        joins = {key.join for key in await self._key_moments(game.puzzle, owner)}
        stages = await self._once(self._stages, walkthrough, game.puzzle, owner)
        return Walkthrough(stages, [at for at, s in enumerate(stages) if s.hint.join in joins])

    async def gains_of(self, user_id: int) -> list[Gain]:
        """The patterns that the player is getting quicker at."""
        async with self.database.read() as db:
            games = await records.first_and_latest(db, user_id, _WITH_PATTERNS, GAMES_COMPARED)
        half = len(games) // 2
        earlier, later = games[:half], games[half:]
        return gains(await self._timings(earlier, user_id), await self._timings(later, user_id))

    async def _timings(self, games: list[records.Recorded], owner: int) -> list[Timing]:
        found = []
        for game in games:
            puzzle = await self.pool.get(game.puzzle_id)
            keys = await self._key_moments(puzzle, owner)
            found += await self.jobs.run(timings, *puzzle_of(puzzle), Record(game.record), keys)
        return found

    async def _key_moments(self, row: PuzzleRow, owner: int) -> tuple[KeyMoment, ...]:
        return await self._once(self._keys, key_moments, row, owner)

    async def _once(
        self,
        made: LRUCache[Puzzle, Any],
        job: Callable[[Puzzle, Solution], _Made],
        row: PuzzleRow,
        owner: int,
    ) -> _Made:
        puzzle, solution = puzzle_of(row)
        if puzzle not in made:
            # A large pasted puzzle can take seconds, which others' hints must not wait for.
            is_large = puzzle.width * puzzle.height > EXPRESS_SIZE**2
            made[puzzle] = await (
                self.jobs.run_long(job, puzzle, solution, owner=owner)
                if is_large
                else self.jobs.run(job, puzzle, solution)
            )
        return cast(_Made, made[puzzle])


def _check_allowed(game: AnyGame) -> None:
    if game.kind is not TRACKS:
        raise RefusedError(tr("This game has no review."))
    if not game.over:
        raise RefusedError(tr("Finish the puzzle first, or give up, to see how it is solved."))
    if game.sealed:
        raise RefusedError(tr("How it is solved stays a secret until the race has closed."))
