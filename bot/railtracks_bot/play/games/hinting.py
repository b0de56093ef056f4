"""Hints and walkthroughs, each worked out once, off the event loop, with players taking turns.

One hint can take a tenth of a second on a large grid. Each asker has one in hand at a time, so
however many they ask for, nobody else waits for more than one of them.
"""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from railtracks_bot.play.puzzles import short_jobs
from railtracks_engine.board import Board
from railtracks_engine.hints import Coaching, Facts, Press, Stage
from railtracks_engine.hints.advice import follow, next_hint
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.solver import Solution

PRESSES_KEPT = 256
WALKTHROUGHS_KEPT = 8

_Given = TypeVarTuple("_Given")
_Found = TypeVar("_Found")

_presses: LRUCache[tuple[Board, Coaching], Press] = LRUCache(PRESSES_KEPT)
_walkthroughs: LRUCache[Puzzle, tuple[Stage, ...]] = LRUCache(WALKTHROUGHS_KEPT)
_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def press_now(coaching: Coaching, board: Board, solution: Solution) -> Press:
    """Blocks, unless `press_in_turn` has just given the same."""
    return _presses.get((board, coaching)) or coaching.press(board, solution)


async def press_in_turn(
    asker: Hashable, coaching: Coaching, board: Board, solution: Solution
) -> Press:
    key = replace(board), coaching  # a copy, without what the board has cached
    async with _lock("press", key):
        if key not in _presses:
            _presses[key] = await _in_turn(asker, coaching.press, replace(board), solution)
        return _presses[key]


async def walkthrough_in_turn(
    asker: Hashable, puzzle: Puzzle, solution: Solution
) -> tuple[Stage, ...]:
    """Each of its hints takes a turn of its own."""
    async with _lock("walkthrough", puzzle):
        if puzzle not in _walkthroughs:
            stages, board, known = [], Board(puzzle), Facts()
            while not board.solved:
                hint = await _in_turn(asker, next_hint, replace(board), solution, known)
                stage, board, known = follow(hint, board, known)
                stages.append(stage)
            _walkthroughs[puzzle] = tuple(stages)
        return _walkthroughs[puzzle]


def _lock(*key: Hashable) -> asyncio.Lock:
    return _locks.setdefault(key, asyncio.Lock())


async def _in_turn(asker: Hashable, work: Callable[[*_Given], _Found], *args: *_Given) -> _Found:
    turn = _lock("asker", asker)
    await turn.acquire()
    job = asyncio.ensure_future(short_jobs.run(work, *args))
    # A job cannot be stopped, so an asker who stops waiting must not get another turn yet.
    job.add_done_callback(lambda _: turn.release())
    return await asyncio.shield(job)
