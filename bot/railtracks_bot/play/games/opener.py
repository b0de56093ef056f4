"""The ways to begin a game: a date's puzzle, practice, a lesson, or one that the player brings."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.bodies import Made, made_of, puzzle_of
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.play.puzzles.pool import PuzzlePool
from railtracks_bot.play.schedule.days import check_is_out
from railtracks_bot.store.games import Mode
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.formats import fingerprint, puzzle_to_json
from railtracks_engine.formats.likeness import holds_line, same_clues
from railtracks_engine.generator import SIZES, check_level_size
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.solver import Solution

from .interface import AnyGame
from .service import Games
from .titles import ALL_LESSONS, title_of
from .topics import TOPICS
from .tracks import TRACKS, TracksGame

MAX_PLAYABLE = 15


@dataclass(frozen=True)
class Opener:
    players: Players
    pool: PuzzlePool
    games: Games
    maker: PuzzleMaker

    async def daily(self, visitor: Visitor, name: str, day: date | None = None) -> AnyGame:
        """One of `SCHEDULED`: today's where the visitor is, or an earlier day's."""
        today = await self.players.today(visitor)
        check_is_out(day or today, today)
        return await self.games.open(visitor, await self.pool.dated(day or today, name))

    async def practice(self, visitor: Visitor, name: str, size: int | None = None) -> AnyGame:
        """Practice like one of `DAILIES`. A level also comes in other sizes than its daily's."""
        level, user_id = DAILIES[name].level, visitor.user_id
        if level is None or size is None or size == SIZES[level]:
            return await self.games.open(visitor, await self.pool.practice(user_id, name))
        check_level_size(level, size)

        async def make() -> Made:
            return made_of(*await self.maker.make(level, user_id, size))

        puzzle = await self.pool.practice_to_order(user_id, TRACKS.name, name, make, size)
        return await self.games.open(visitor, puzzle)

    async def practice_on(self, visitor: Visitor, topic: str) -> TracksGame:
        """A small puzzle that turns on one technique or pattern."""
        if topic not in TOPICS:
            raise RefusedError(tr("There is no practice for that."))

        async def make() -> Made:
            return made_of(*await self.maker.make_for(TOPICS[topic], visitor.user_id))

        puzzle = await self.pool.practice_to_order(visitor.user_id, TRACKS.name, topic, make)
        return await self.games.open(visitor, puzzle)

    async def again(self, visitor: Visitor, game_id: int) -> AnyGame:
        game = await self.games.load(visitor, game_id)
        if game.row.mode not in (Mode.SOLO, Mode.REPLAY):
            raise RefusedError(tr("A race or a shared board cannot be played again."))
        return await self.games.open(visitor, game.puzzle, again=True)

    async def lesson(self, visitor: Visitor, key: str) -> TracksGame:
        lesson = ALL_LESSONS.get(key)
        if lesson is None:
            raise RefusedError(tr("There is no such lesson."))

        async def solved() -> Made:
            return made_of(lesson.puzzle, lesson.solution)

        stored = await self._keep(Series.LESSON, key, lesson.puzzle, solved)
        return await self.games.open(visitor, stored, again=True)

    async def custom(self, visitor: Visitor, puzzle: Puzzle) -> TracksGame:
        # A stored one is checked too, since it may have become a challenge since it was entered.
        solution = await self.checked_solution(puzzle, visitor.user_id)

        async def solved() -> Made:
            return made_of(puzzle, solution)

        return await self.games.open(
            visitor, await self._keep(Series.CUSTOM, "custom", puzzle, solved)
        )

    async def checked_solution(self, puzzle: Puzzle, owner: int) -> Solution:
        """Of a puzzle that someone brings, unless it is unplayable or gives a live one away."""
        _check_playable(puzzle)
        live = await self.pool.still_to_score(TRACKS.name, fingerprint(puzzle), owner)
        # Before solving, or "no solution" would tell whether a guessed piece is right.
        _refuse_if(live, lambda other, _: same_clues(puzzle, other))
        solution = await self.maker.solve(puzzle, owner)
        _refuse_if(live, lambda _, line: holds_line(solution, line))
        return solution

    async def _keep(
        self, series: Series, name: str, puzzle: Puzzle, solved: Callable[[], Awaitable[Made]]
    ) -> PuzzleRow:
        text = json.dumps([series, name, puzzle_to_json(puzzle)], sort_keys=True)
        digest = hashlib.sha256(text.encode()).hexdigest()
        return await self.pool.keep(TRACKS.name, series, name, digest, solved)


def _check_playable(puzzle: Puzzle) -> None:
    if max(puzzle.width, puzzle.height) > MAX_PLAYABLE:
        raise RefusedError(
            tr(
                "That grid is {width}×{height}; up to {most}×{most} can be played here.",
                width=puzzle.width,
                height=puzzle.height,
                most=MAX_PLAYABLE,
            )
        )
    if Board(puzzle).solved:
        raise RefusedError(tr("Its fixed pieces are the whole line, so there is nothing to solve."))


def _refuse_if(live: list[PuzzleRow], gives_away: Callable[[Puzzle, Solution], bool]) -> None:
    for puzzle in live:
        if gives_away(*puzzle_of(puzzle)):
            raise RefusedError(
                tr(
                    "That is too like {title}, which can still score. Try again when it closes.",
                    title=title_of(puzzle),
                )
            )
