"""How many taps it takes in Discord to make the hinted joins in order, against the first panel.

Run as `python -m benchmarks.taps [--puzzles N]`. Exits with 1 if following hints saves too little.

A key is one tap and a menu two. The player always takes the shortest way, and presses of Hint are
not counted. "Following hints" has each hint on show; "unaided" finds the same joins without any.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from statistics import median

from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.generator import generate
from railtracks_engine.grid import Cell, Join
from railtracks_engine.hints import walkthrough
from railtracks_engine.puzzle import Level

MENU = 2
MOST = 0.75
"""Of the first panel's taps."""

Ways = Callable[[TracksState, Join], Iterator[tuple[int, Cell]]]
"""Each way to put the cursor on a cell of a join, with its taps."""


def first_panel(state: TracksState, join: Join) -> Iterator[tuple[int, Cell]]:
    """Its Go to menus listed every cell, and its pen took an arrow for each cell of laid track."""
    run = state.pad.stroke[1:] or (state.pad.cursor,)
    for cell in join:
        yield MENU, cell
        if cell in run:
            yield len(set(run[: run.index(cell)]) - state.game.puzzle.pieces.keys()), cell


def unaided(state: TracksState, join: Join) -> Iterator[tuple[int, Cell]]:
    """Go to lists the loose ends; another cell takes its column, then a key. Or else Next end."""
    for cell in join:
        yield MENU + (cell not in state.board.loose_ends), cell
    for taps in range(MENU + 1):
        if state.pad.cursor in join:
            yield taps, state.pad.cursor
        state = state.next_loose_end()


def taps_in_order(start: TracksState, order: list[Join], ways: Ways) -> int:
    """The fewest, over every choice of the end from which each join is drawn."""
    best = [(0, start)]
    for join in order:
        after: dict[Cell, tuple[int, TracksState]] = {}
        for so_far, state in best:
            for taps, cell in ways(state, join):
                drawn = _drawn(state.go_to(cell), join)
                option = so_far + taps + 1, drawn
                after[cell] = min(after.get(cell, option), option, key=lambda each: each[0])
        best = list(after.values())
    return min(taps for taps, _ in best)


def following_hints(state: TracksState) -> int:
    taps = 0
    while not state.over:
        state = state.hint()
        hint = state.hint_on_show()
        if hint and (join := hint.highlight.join):
            jump, cell = min(unaided(state, join))
            state, taps = _drawn(state.go_to(cell), join), taps + jump + 1
    return taps


def _drawn(state: TracksState, join: Join) -> TracksState:
    (other,) = set(join) - {state.pad.cursor}
    side = state.pad.cursor.side_towards(other)
    assert side
    drawn = state.arrow(side)
    assert drawn.board == replace(state.board, joins=state.board.joins | {join})
    return drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=21, help="of each level")
    count, missed = parser.parse_args().puzzles, False
    print("Median taps   first panel   following hints   unaided")
    for level in (Level.HARD, Level.EXPERT):
        rows = []
        for seed in range(count):
            puzzle, solution = generate(level, Random(seed))
            start = TracksState.from_state(puzzle, solution, {})
            order = [s.hint.join for s in walkthrough(puzzle, solution) if s.hint.join]
            before, alone = (taps_in_order(start, order, ways) for ways in (first_panel, unaided))
            rows.append((before, following_hints(start), alone))
        old, *new = map(median, zip(*rows, strict=True))
        print(
            f"{level:<14}{old:<14g}", *(f"{f'{n:g} ({n / old - 1:+.0%})':<18}" for n in new), sep=""
        )
        missed |= new[0] > MOST * old
    sys.exit(missed)


if __name__ == "__main__":
    main()
