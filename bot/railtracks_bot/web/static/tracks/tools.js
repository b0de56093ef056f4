// What each gesture means on a position. A gesture does as much as the rules allow, and says what
// it left out.

import { beside, cellsOf, joinOf, joinsAlong, placeOf } from "../board/grid.js";
import { tr, trc } from "../text/messages.js";

/** @import { Action, Cell, Point } from "../types.js" */
/** @import { Gesture } from "../board/pointer.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Plan
 * @property {Action[]} actions
 * @property {Cell[]} [blocked] Cells that could not take the track.
 * @property {string} [remark]
 */

/**
 * @typedef {object} Tool
 * @property {import("../shell/icons.js").IconName} icon
 * @property {() => string} label
 * @property {(position: Position, cells: Cell[]) => Plan} drag
 * @property {(position: Position, from: Cell, to: Cell) => Plan} step Shift and an arrow.
 * @property {(position: Position, cell: Cell, point: Point) => Plan} [tap] In place of a cross.
 */

/** @type {Tool} */
const TRACK = {
  icon: "track",
  label: () => trc("tool", "Track"),
  drag: dragTrack,
  step: (position, from, to) => dragTrack(position, [from, to]),
};
/** @type {Tool} */
const CROSSES = {
  icon: "cross",
  label: () => trc("tool", "Crosses"),
  drag: dragCrosses,
  step: (position, from, to) => dragCrosses(position, [from, to], false),
};
/** @type {Tool} */
const WALLS = {
  icon: "wall",
  label: () => trc("tool", "Walls"),
  drag: dragWalls,
  step: (position, from, to) => dragWalls(position, [from, to]),
  tap(position, cell, [x, y]) {
    const [col, row] = placeOf(cell);
    const [right, down] = [x - col - 0.5, y - row - 0.5];
    const across = right > 0 ? "R" : "L";
    const other = beside(cell, Math.abs(right) > Math.abs(down) ? across : down > 0 ? "D" : "U", position);
    if (!other) return { actions: [], remark: tr("The edge of the grid needs no wall.") };
    return dragWalls(position, [cell, other]);
  },
};

/** In the toolbar's order. The first is in hand at the start. */
export const TOOLS = [TRACK, CROSSES, WALLS];

/** @param {Position} position @param {Gesture} gesture @param {Tool} tool @returns {Plan} */
export function planFor(position, { kind, cells, secondary, point }, tool) {
  if (kind === "drag") return (secondary ? CROSSES : tool).drag(position, cells);
  const [cell] = cells;
  if (kind === "hold") return mark(position, "dot", cell);
  if (tool.tap && point) return tool.tap(position, cell, point);
  const inUse = position.joinsAt(cell).length || position.dots.has(cell);
  return inUse ? clear(position, cell) : mark(position, "cross", cell);
}

/** @param {Position} position @param {Cell} cell @returns {Plan} */
export function clear(position, cell) {
  return position.puzzle.fixed[cell] ? fixedTrack() : { actions: [{ do: "clear", cells: [cell] }] };
}

/** The same mark again takes it away. No mark goes under track, where it could not be seen.
 * @param {Position} position @param {"cross" | "dot"} kind @param {Cell} cell @returns {Plan} */
export function mark(position, kind, cell) {
  if ((kind === "cross" ? position.empty : position.dots).has(cell)) return clear(position, cell);
  const action = { do: kind, cells: [cell] };
  if (!position.after(action).ends().has(cell)) return { actions: [action] };
  if (!position.joinsAt(cell).length) return fixedTrack();
  return kind === "cross" ? clear(position, cell) : { actions: [] };
}

/** @returns {Plan} */
const fixedTrack = () => ({ actions: [], remark: tr("That track is part of the puzzle, so it stays.") });

/** Crosses the blank cells. A drag that starts on a cross rubs crosses out.
 * @param {Position} position @param {Cell[]} walk @returns {Plan} */
function dragCrosses(position, walk, erasing = position.empty.has(walk[0])) {
  const { empty, dots } = position;
  const ends = position.ends();
  const cells = [...new Set(walk)].filter((cell) =>
    erasing ? empty.has(cell) : !empty.has(cell) && !dots.has(cell) && !ends.has(cell),
  );
  return { actions: cells.length ? [{ do: erasing ? "clear" : "cross", cells }] : [] };
}

/** Closes each side that it crosses, but for those with track. Starting across a wall lifts walls.
 * @param {Position} position @param {Cell[]} walk @returns {Plan} */
function dragWalls({ walls, joins, fixedJoins }, walk) {
  const sides = [...new Set(joinsAlong(walk))];
  if (walls.has(joinOf(walk[0], walk[1])))
    return {
      actions: sides.flatMap((side) => (walls.has(side) ? { do: "lift", cells: cellsOf(side) } : [])),
    };
  const cells = sides.filter((side) => !joins.has(side) && !fixedJoins.has(side)).flatMap(cellsOf);
  return cells.length
    ? { actions: [{ do: "wall", cells }] }
    : { actions: [], remark: tr("Track crosses that side.") };
}

/** Lays track. A drag that starts along the player's own track lifts it.
 * @param {Position} position @param {Cell[]} walk @returns {Plan} */
function dragTrack(position, walk) {
  const joins = joinsAlong(walk);
  const first = joins.find((join) => !position.fixedJoins.has(join));
  if (first && position.joins.has(first)) return { actions: [{ do: "lift", cells: walk }] };

  // A step that would give a cell a third end is skipped, which cuts the walk into runs.
  const runs = [[walk[0]]];
  /** @type {string[]} */
  const laid = [];
  /** @type {Cell[]} */
  const blocked = [];
  joins.forEach((join, n) => {
    const ends = position.ends([...laid, join]);
    const full = cellsOf(join).filter((cell) => (ends.get(cell)?.length ?? 0) > 2);
    blocked.push(...full);
    if (full.length) runs.push([]);
    else laid.push(join);
    runs[runs.length - 1].push(walk[n + 1]);
  });
  const isNew = (/** @type {string} */ join) => !position.joins.has(join) && !position.fixedJoins.has(join);
  const actions = runs.filter((run) => joinsAlong(run).some(isNew)).map((cells) => ({ do: "lay", cells }));
  if (!blocked.length) return { actions };
  const [cell] = blocked;
  const remark = position.puzzle.fixed[cell]
    ? tr("The piece at {cell} is fixed, so no track was added to it.", { cell })
    : tr("Track cannot branch, so none was added to {cell}.", { cell });
  return { actions, blocked, remark };
}
