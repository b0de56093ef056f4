"""The page draws a move before the server answers, so it repeats the engine's rules. They agree."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from railtracks_engine.board import Board
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Cell, Side
from railtracks_engine.moves import apply, read_move
from tests.samples import BLANK

# Gives each action that seeded gestures make, and the board that the page expects after it.
SCRIBBLE = """async (puzzle) => {
  const { beside, cellAt } = await import("/board/grid.js");
  const { Position } = await import("/tracks/position.js");
  const { planFor, TOOLS } = await import("/tracks/tools.js");
  let seed = 1, position = new Position({ puzzle });
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const steps = [];
  for (let n = 0; n < 600; n++) {
    const cells = [cellAt(below(7), below(7))];
    for (let left = below(6); left; left--) {
      const next = beside(cells.at(-1), "UDLR"[below(4)], position);
      if (next && next !== cells.at(-2)) cells.push(next);
    }
    const kind = cells.length > 1 ? "drag" : ["tap", "hold"][below(2)];
    const plan = planFor(position, { kind, cells }, TOOLS[below(TOOLS.length)]);
    for (const action of n % 100 ? plan.actions : [{ do: "restart", cells: [] }]) {
      position = position.after(action);
      const parts = [position.joins, position.walls, position.empty, position.dots];
      steps.push([[action.do, ...action.cells].join(" "), parts.map((part) => [...part].sort())]);
    }
  }
  return steps;
}"""

# Gives each vector with the outcome that the page finds.
RUN_VECTORS = """async ({ puzzles, vectors }) => {
  const { Position } = await import("/tracks/position.js");
  return vectors.map(({ after, cols, rows, refused, ...given }) => {
    const before = new Position({ puzzle: puzzles[given.puzzle], ...given.before });
    if (!before.allows(given)) return { ...given, refused: true };
    const now = before.after(given);
    const parts = ["joins", "walls", "empty", "dots"].filter((part) => now[part].size);
    const statuses = (axis) => now.lines.filter((l) => l.axis === axis).map((l) => l.status);
    after = Object.fromEntries(parts.map((part) => [part, [...now[part]].sort()]));
    return { ...given, after, cols: statuses("column"), rows: statuses("row") };
  });
}"""


@pytest.mark.slow
async def test_the_page_passes_the_engines_move_vectors(board):
    data = json.loads((Path(__file__).parents[1] / "data/move-vectors.json").read_text())
    assert await board.page.evaluate(RUN_VECTORS, data) == data["vectors"]


@pytest.mark.slow
async def test_the_engine_takes_every_gesture_and_ends_on_the_same_board(board):
    piece = (Cell.named("C2"), frozenset({Side.UP, Side.RIGHT}))
    engine = Board(replace(BLANK, fixed=frozenset({piece})))
    steps = await board.page.evaluate(SCRIBBLE, puzzle_to_json(engine.puzzle))
    kinds = {move.split()[0] for move, _ in steps}
    assert kinds >= {"lay", "lift", "clear", "cross", "dot", "wall", "restart"}
    for move, expected in steps:
        engine = apply(engine, read_move(move))
        sides = [sorted(f"{a}-{b}" for a, b in part) for part in (engine.joins, engine.walls)]
        marks = [sorted(map(str, cells)) for cells in (engine.empty, engine.dots)]
        assert [*sides, *marks] == expected, move
        assert engine.empty.isdisjoint(cell for join in engine.joins for cell in join), move
