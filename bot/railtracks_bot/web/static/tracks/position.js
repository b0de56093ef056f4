// A board, and what a move does to it. The page draws a move at once; the server then decides.

import {
  beside,
  cellAt,
  cellsOf,
  endsOf,
  joinOf,
  joinsAlong,
  letter,
  OPPOSITE,
  placeOf,
  sidesOf,
  upTo,
} from "../board/grid.js";

/** @import { Action, Cell, Change, Join, Mark, Puzzle, Side } from "../types.js" */

/**
 * @typedef {object} Line
 * @property {"column" | "row"} axis
 * @property {number} at From 0.
 * @property {string} name Its letter or number.
 * @property {number} count
 * @property {number} filled
 * @property {Cell[]} cells
 * @property {"open" | "met" | "broken"} status
 */

/** What a mark begins with, in each part of a board. */
const SIGNS = /** @type {const} */ ([
  ["joins", ""],
  ["walls", "w"],
  ["empty", "x"],
  ["dots", "o"],
]);

/** @param {Mark} mark */
const signOf = (mark) => mark.match(/^[a-z]?/)?.[0];

/** The one or two cells that a mark is on. @param {Mark} mark @returns {Cell[]} */
export const cellsUnder = (mark) => mark.replace(/^[a-z]/, "").split("-");

/** A wall's cells come in twos. @param {Cell[]} cells */
export const pairsOf = (cells) => upTo(Math.ceil(cells.length / 2)).map((n) => cells.slice(2 * n, 2 * n + 2));

export class Position {
  /**
   * @param {object} board @param {Puzzle} board.puzzle
   * @param {Iterable<Join>} [board.joins] @param {Iterable<Join>} [board.walls]
   * @param {Iterable<Cell>} [board.empty] @param {Iterable<Cell>} [board.dots]
   */
  constructor({ puzzle, joins = [], walls = [], empty = [], dots = [] }) {
    this.puzzle = puzzle;
    this.width = puzzle.cols.length;
    this.height = puzzle.rows.length;
    /** The player's own. */
    this.joins = new Set(joins);
    this.walls = new Set(walls);
    this.empty = new Set(empty);
    this.dots = new Set(dots);
    this.stations = [puzzle.a, puzzle.b].map(([cell, side], n) => ({
      name: "AB"[n],
      cell,
      side: /** @type {Side} */ (side[0].toUpperCase()),
    }));
    /** @type {Set<Join>} */
    this.fixedJoins = new Set();
    for (const [cell, piece] of Object.entries(puzzle.fixed)) {
      for (const side of sidesOf(piece)) {
        const other = beside(cell, side, this);
        if (other) this.fixedJoins.add(joinOf(cell, other));
      }
    }
  }

  /** The sides by which any track leaves each cell. @param {Join[]} imagined Joins to add. */
  ends(imagined = []) {
    const ends = endsOf(new Set([...this.joins, ...this.fixedJoins, ...imagined]));
    for (const { cell, side } of this.stations) ends.set(cell, (ends.get(cell) ?? "") + side);
    return ends;
  }

  /** Each column, then each row. */
  get lines() {
    const ends = this.ends();
    /** @param {Line["axis"]} axis @param {number} at @param {number} count @returns {Line} */
    const line = (axis, at, count) => {
      const down = axis === "column";
      const cells = upTo(down ? this.height : this.width).map((n) => (down ? cellAt(at, n) : cellAt(n, at)));
      const rest = cells.filter((cell) => !ends.has(cell) && !this.dots.has(cell));
      const filled = cells.length - rest.length;
      const room = rest.filter((cell) => !this.empty.has(cell)).length;
      const unmet = filled > count || filled + room < count ? "broken" : "open";
      const name = down ? letter(at) : `${at + 1}`;
      return { axis, at, name, count, filled, cells, status: filled === count ? "met" : unmet };
    };
    return [
      ...this.puzzle.cols.map((count, at) => line("column", at, count)),
      ...this.puzzle.rows.map((count, at) => line("row", at, count)),
    ];
  }

  /** With the blank cells of every finished line crossed out. */
  get autoCrossed() {
    const ends = this.ends();
    const cells = this.lines.flatMap((line) => (line.status === "met" ? line.cells : []));
    const blank = cells.filter((cell) => !ends.has(cell) && !this.dots.has(cell));
    return this.changed({ adds: blank.map((cell) => `x${cell}`), removes: [] });
  }

  /** The cells from A to B, if the board is solved. Marks other than track make no difference. */
  get solvedLine() {
    const [ends, [start, end]] = [this.ends(), this.stations];
    const line = [start.cell];
    for (let from = start.side; ; ) {
      const cell = line[line.length - 1];
      const [side, branch] = sidesOf((ends.get(cell) ?? "").replace(from, ""));
      if (!side || branch) return null;
      if (cell === end.cell && side === end.side) break;
      const next = beside(cell, side, this);
      if (!next) return null;
      line.push(next);
      from = OPPOSITE[side];
    }
    const isMet = this.lines.every(
      ({ cells, count }) => cells.filter((cell) => ends.has(cell)).length === count,
    );
    return isMet && line.length === ends.size ? line : null;
  }

  /** @returns {Mark[]} */
  get marks() {
    return SIGNS.flatMap(([part, sign]) => [...this[part]].map((name) => sign + name));
  }

  /** @param {Change} change */
  changed({ adds, removes }) {
    const next = new Position(this);
    for (const [part, sign] of SIGNS) {
      for (const mark of removes) if (signOf(mark) === sign) next[part].delete(mark.slice(sign.length));
      for (const mark of adds) if (signOf(mark) === sign) next[part].add(mark.slice(sign.length));
    }
    return next;
  }

  /** @param {Position} other @returns {Change} */
  changeTo(other) {
    const [before, after] = [new Set(this.marks), new Set(other.marks)];
    return {
      adds: [...after].filter((mark) => !before.has(mark)),
      removes: [...before].filter((mark) => !after.has(mark)),
    };
  }

  /** The player's own joins that touch a cell. @param {Cell} cell */
  joinsAt(cell) {
    return [...this.joins].filter((join) => cellsOf(join).includes(cell));
  }

  /** With `after`, repeats the engine's moves.py. @param {Action} action */
  allows(action) {
    const { do: kind, cells = [] } = action;
    const onGrid = (/** @type {Cell} */ cell) => {
      const [col, row] = placeOf(cell);
      return col >= 0 && col < this.width && row >= 0 && row < this.height;
    };
    const touch = (/** @type {Cell[]} */ [one, other]) =>
      sidesOf("UDLR").some((side) => beside(one, side, this) === other);
    if (!cells.every(onGrid)) return false;
    if (kind === "wall")
      return pairsOf(cells).every((pair) => touch(pair) && !this.fixedJoins.has(joinOf(pair[0], pair[1])));
    if (kind !== "lay" && kind !== "lift") return !cells.some((cell) => this.puzzle.fixed[cell]);
    if (!cells.slice(1).every((cell, n) => touch([cells[n], cell]))) return false;
    return [...this.after(action).ends().values()].every((sides) => sides.length <= 2);
  }

  /** @param {Action} action @returns {Position} */
  after({ do: kind, cells = [] }) {
    if (kind === "restart") return new Position({ puzzle: this.puzzle });
    const next = new Position(this);
    const { joins, walls, empty, dots } = next;
    /** @param {Set<Join>} sides */
    const clearAround = (sides) => {
      for (const side of sides) if (cellsOf(side).some((cell) => cells.includes(cell))) sides.delete(side);
    };
    /** @param {Cell[]} marked */
    const unmark = (marked) => {
      for (const marks of [empty, dots]) for (const cell of marked) marks.delete(cell);
    };
    if (kind === "lay" || kind === "lift") {
      for (const join of joinsAlong(stroke(cells))) {
        walls.delete(join);
        if (kind === "lay") unmark(cellsOf(join));
        if (kind === "lay" && !this.fixedJoins.has(join)) joins.add(join);
        else joins.delete(join);
      }
    }
    for (const join of kind === "wall" ? pairsOf(cells).flatMap(joinsAlong) : []) {
      joins.delete(join);
      walls.add(join);
    }
    if (kind === "clear") clearAround(walls);
    if (kind === "clear" || kind === "cross") clearAround(joins);
    if (kind === "clear" || kind === "cross" || kind === "dot") unmark(cells);
    if (kind === "cross" || kind === "dot")
      for (const cell of cells) (kind === "dot" ? dots : empty).add(cell);
    return next;
  }
}

/** What is left of a walk when going back over its last cells takes them back. @param {Cell[]} walk */
function stroke(walk) {
  /** @type {Cell[]} */
  const kept = [];
  for (const cell of walk) {
    if (kept.at(-2) === cell) kept.pop();
    else kept.push(cell);
  }
  return kept;
}
