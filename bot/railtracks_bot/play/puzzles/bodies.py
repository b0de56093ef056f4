"""A puzzle of either kind as it is stored: its `body`."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from railtracks_bot.play.jobs import Jobs
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_engine.formats import fingerprint, puzzle_from_json, puzzle_to_json
from railtracks_engine.grid import Cell
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.railz import Deal, par
from railtracks_engine.solver import Solution

CACHED = 512
"""Puzzles that are kept in memory."""


class Made(NamedTuple):
    body: dict[str, Any]
    fingerprint: str | None = None
    """The same for puzzles that a player would recognise as the same."""


def made_of(puzzle: Puzzle, solution: Solution) -> Made:
    return Made(
        puzzle_to_json(puzzle) | {"solution": list(map(str, solution))}, fingerprint(puzzle)
    )


@lru_cache(maxsize=CACHED)
def puzzle_of(puzzle: PuzzleRow) -> tuple[Puzzle, Solution]:
    return puzzle_from_json(puzzle.body), tuple(map(Cell.named, puzzle.body["solution"]))


async def made_of_deal(dealt: Deal, jobs: Jobs) -> Made:
    return Made(dealt.to_json() | {"par": await jobs.run(par, dealt)})


async def with_par(puzzle: PuzzleRow, jobs: Jobs) -> PuzzleRow:
    """The first release stored its Railz! deals without one."""
    if puzzle.kind != "railz" or "par" in puzzle.body:
        return puzzle
    found = await jobs.run(par, Deal.from_json(puzzle.body))
    return replace(puzzle, body=puzzle.body | {"par": found})
