"""Hints and walkthroughs, each worked out once, off the event loop, with players taking turns.

One hint can take a tenth of a second on a large grid. Each asker has one in hand at a time, so
however many they ask for, the threads stay free for everyone else.
"""

import asyncio
import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from railtracks_engine.board import Board
from railtracks_engine.hints import Coaching, Press, Stage
from railtracks_engine.hints.advice import stages
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.solver import Solution

PRESSES_KEPT = 256
WALKTHROUGHS_KEPT = 8

_Found = TypeVar("_Found")

_presses: LRUCache[tuple[Board, Coaching], Press] = LRUCache(PRESSES_KEPT)
_presses_guard = threading.Lock()
_walkthroughs: LRUCache[Puzzle, tuple[Stage, ...]] = LRUCache(WALKTHROUGHS_KEPT)
_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def press_now(coaching: Coaching, board: Board, solution: Solution) -> Press:
    """Blocks, unless `press_in_turn` has just given the same."""
    press = _kept(coaching, board)
    if press is None:
        press = coaching.press(board, solution)
        with _presses_guard:
            _presses[replace(board), coaching] = press  # a copy, without what the board has cached
    return press


async def press_in_turn(
    asker: Hashable, coaching: Coaching, board: Board, solution: Solution
) -> Press:
    if press := _kept(coaching, board):
        return press
    async with _lock("press", board, coaching):
        return _kept(coaching, board) or await _in_turn(
            asker, lambda: press_now(coaching, board, solution)
        )


async def walkthrough_in_turn(
    asker: Hashable, puzzle: Puzzle, solution: Solution
) -> tuple[Stage, ...]:
    """Each of its hints takes a turn of its own."""
    async with _lock("walkthrough", puzzle):
        if puzzle not in _walkthroughs:
            found, coming = [], stages(puzzle, solution)
            while stage := await _in_turn(asker, lambda: next(coming, None)):
                found.append(stage)
            _walkthroughs[puzzle] = tuple(found)
        return _walkthroughs[puzzle]


def _kept(coaching: Coaching, board: Board) -> Press | None:
    with _presses_guard:
        return _presses.get((board, coaching))


def _lock(*key: Hashable) -> asyncio.Lock:
    return _locks.setdefault(key, asyncio.Lock())


async def _in_turn(asker: Hashable, work: Callable[[], _Found]) -> _Found:
    turn = _lock("asker", asker)
    await turn.acquire()
    job = asyncio.ensure_future(asyncio.to_thread(work))
    # A thread cannot be stopped, so an asker who stops waiting must not get another turn yet.
    job.add_done_callback(lambda _: turn.release())
    return await asyncio.shield(job)
