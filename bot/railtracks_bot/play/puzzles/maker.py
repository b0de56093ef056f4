"""Making and solving puzzles, as long jobs.

A worker process imports this module, so it must not import the store or a front end.
"""

import random
import secrets
from dataclasses import dataclass

from railtracks_bot.play.jobs import Jobs
from railtracks_engine.generator import generate, generate_for, generate_sized
from railtracks_engine.hints import Pattern, Technique
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.railz import Deal, deal
from railtracks_engine.solver import Solution, only_solution


@dataclass
class PuzzleMaker:
    """In each method, `owner` is the player who waits for the result."""

    jobs: Jobs

    async def make(
        self, level: Level, owner: int | None = None, size: int | None = None
    ) -> tuple[Puzzle, Solution]:
        return await self.jobs.run_long(generate, level, _dice(), size, owner=owner)

    async def make_sized(self, size: int, owner: int | None = None) -> tuple[Puzzle, Solution]:
        return await self.jobs.run_long(generate_sized, size, _dice(), owner=owner)

    async def make_for(
        self, topic: Technique | Pattern, owner: int | None = None
    ) -> tuple[Puzzle, Solution]:
        return await self.jobs.run_long(generate_for, topic, _dice(), owner=owner)

    def deal(self) -> Deal:
        """Dealing is quick, so it needs no job."""
        return deal(_dice())

    async def solve(self, puzzle: Puzzle, owner: int | None = None) -> Solution:
        return await self.jobs.run_long(only_solution, puzzle, owner=owner)


def _dice() -> random.Random:
    """Seeds a generator so that no puzzle can be predicted from an earlier one."""
    return random.Random(secrets.randbits(256))
