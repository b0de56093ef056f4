"""Rail Tracks for a known player: the ways to open a game, and `act`, the one way to change it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import puzzle_of
from railtracks_bot.play.schedule.days import closes_at, number_of
from railtracks_bot.store.games import GameRow, Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.formats import read_puzzle
from railtracks_engine.hints import Press, Stage, walkthrough
from railtracks_engine.lessons import LESSONS
from railtracks_engine.puzzle import Level

from .service import Games, LoadedGame, Ticket
from .tracks_state import TracksState

MAX_PLAYABLE = 12
POINTS: dict[str, int] = {Level.EASY: 100, Level.MEDIUM: 200, Level.HARD: 300, Level.EXPERT: 500}
HINT_PERCENT = 5
FLOOR_PERCENT = 10

Act = Callable[[TracksState], TracksState]


def points_for(entry: PuzzleRow, hints: int) -> int:
    """What solving it is worth, should the game be ranked."""
    full = POINTS[entry.level] if entry.series is Series.DAILY else 0
    return full * max(100 - HINT_PERCENT * hints, FLOOR_PERCENT) // 100


@dataclass(frozen=True)
class View:
    """All that a front end draws."""

    seat: LoadedGame
    sitting: TracksState
    hint: Press | None


def _sitting(seat: LoadedGame) -> TracksState:
    sitting = TracksState.from_state(*puzzle_of(seat.entry), seat.record.state)
    return replace(sitting, wasd=True) if seat.settings.wasd else sitting


async def view_of(seat: LoadedGame, sitting: TracksState | None = None) -> View:
    sitting = sitting or _sitting(seat)
    hint = None if sitting.asked is None else await asyncio.to_thread(sitting.hint_on_show)
    return View(seat, sitting, hint)


@lru_cache(maxsize=8)
def _walkthrough(entry: PuzzleRow) -> tuple[Stage, ...]:
    return walkthrough(*puzzle_of(entry))


def _record(seat: LoadedGame, sitting: TracksState) -> GameRow:
    hints = sum(sitting.hints.values())
    record = replace(seat.record, state=sitting.to_state(), hints=hints)
    if sitting.gave_up:
        return replace(record, outcome=Outcome.GAVE_UP)
    if sitting.board.solved:
        return replace(record, outcome=Outcome.FINISHED, points=points_for(seat.entry, hints))
    return record


async def acted(seat: LoadedGame, act: Act) -> tuple[GameRow, TracksState]:
    if seat.record.outcome is not None:
        raise RefusedError("This game is over.")
    before = _sitting(seat)
    after = await asyncio.to_thread(act, before) if act is TracksState.hint else act(before)
    return _record(seat, after), after


class Tracks:
    def __init__(self, games: Games) -> None:
        self._games, self._pool = games, games.pool

    async def daily(self, visitor: Visitor, level: Level, day: date | None = None) -> View:
        """Today's puzzle in the visitor's server, or an earlier day's."""
        return await view_of(await self._games.open_daily(visitor, level, day))

    async def practice(self, visitor: Visitor, level: Level) -> View:
        return await self._open(visitor, await self._pool.practice(visitor.user_id, level))

    async def custom(self, visitor: Visitor, text: str) -> View:
        puzzle = read_puzzle(text)
        if max(puzzle.width, puzzle.height) > MAX_PLAYABLE:
            raise RefusedError(
                f"That grid is {puzzle.width}×{puzzle.height}; "
                f"up to {MAX_PLAYABLE}×{MAX_PLAYABLE} can be played here."
            )
        if Board(puzzle).solved:
            raise RefusedError("Its fixed pieces are the whole line, so there is nothing to solve.")
        daily = await self._pool.daily_like(puzzle)
        if daily and daily.day and self._games.clock() < closes_at(daily.day):
            raise RefusedError(
                f"That is daily puzzle #{number_of(daily.day)} ({daily.level.title()}), which can "
                f"still score. Play it with /railtracks today or /railtracks archive."
            )
        return await self._open(visitor, await self._pool.keep(Series.CUSTOM, "custom", puzzle))

    async def lesson(self, visitor: Visitor, key: str) -> View:
        """Unlike any other game, a finished lesson starts afresh."""
        lesson = next((lesson for lesson in LESSONS if lesson.key == key), None)
        if lesson is None:
            raise RefusedError("There is no such lesson.")
        entry = await self._pool.keep(Series.LESSON, key, lesson.puzzle, lesson.solution)
        await self._games.open(visitor, entry)

        async def afresh(seat: LoadedGame) -> GameRow:
            fresh = GameRow(visitor.user_id, entry.id, self._games.clock())
            return seat.record if seat.record.outcome is None else fresh

        return await view_of(await self._games.change(visitor, "last_tracks", entry.id, afresh))

    async def look(self, visitor: Visitor, puzzle_id: int | None = None) -> View:
        """A game already opened: of that puzzle or, given None, the last."""
        return await view_of(await self._games.find(visitor, "last_tracks", puzzle_id))

    async def act(
        self, visitor: Visitor, puzzle_id: int | None, act: Act, ticket: Ticket | None = None
    ) -> View:
        """Applies the action and commits the result. A refusal changes nothing."""
        after: TracksState | None = None

        async def decide(seat: LoadedGame) -> GameRow:
            nonlocal after
            record, after = await acted(seat, act)
            return record

        seat = await self._games.change(visitor, "last_tracks", puzzle_id, decide, ticket)
        return await view_of(seat, after)

    async def walkthrough(
        self, visitor: Visitor, puzzle_id: int
    ) -> tuple[LoadedGame, tuple[Stage, ...]]:
        """How hints alone would have solved it. Only once the game can no longer gain by that."""
        seat = await self._games.find(visitor, "last_tracks", puzzle_id)
        if seat.record.outcome is None:
            raise RefusedError("Finish the puzzle first, or give up, to see how it is solved.")
        return seat, await asyncio.to_thread(_walkthrough, seat.entry)

    async def _open(self, visitor: Visitor, entry: PuzzleRow) -> View:
        return await view_of(await self._games.open(visitor, entry))
