"""A clock that tests move, and puzzles that are the same in every run."""

import random
from collections import Counter
from datetime import datetime, timedelta
from functools import cache

from railtracks_bot.play.puzzles.worker import PuzzleWorker
from railtracks_engine.generator import generate
from railtracks_engine.solver import only_solution


class MovedClock:
    def __init__(self, start):
        self.set(start)

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment)

    def advance(self, **length):
        self.now += timedelta(**length)


@cache
def seeded_puzzle(level, number):
    return generate(level, random.Random(f"{level} {number}"))


class SeededWorker(PuzzleWorker):
    """The real generator and solver, seeded and without a worker process."""

    def __init__(self):
        super().__init__()
        self.made = Counter()

    async def make(self, level):
        self.made[level] += 1
        return seeded_puzzle(level, self.made[level])

    async def solve(self, puzzle):
        return only_solution(puzzle)


def typed(solution):
    return " ".join(map(str, solution))


async def solve_daily(play, visitor, level="easy", day=None):
    await play.tracks.daily(visitor, level, day)
    return await finish(play, visitor)


async def finish(play, visitor, puzzle_id=None):
    return await play.tracks.act(visitor, puzzle_id, lambda s: s.type_path(typed(s.solution)))
