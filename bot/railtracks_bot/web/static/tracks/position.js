// A board as it will probably be, shown until the server has answered. The server decides.

import { beside, cellAt, cellsOf, endsOf, joinOf, joinsAlong, letter, sidesOf, upTo } from "../board/grid.js";

/** @import { Action, Cell, Join, Puzzle, Side, TracksView } from "../types.js" */

/**
 * @typedef {object} Line
 * @property {string} id What the server's hints call it. Not for showing.
 * @property {boolean} isColumn
 * @property {string} name Its letter or number.
 * @property {number} count
 * @property {number} filled
 * @property {Cell[]} cells
 * @property {"open" | "met" | "broken"} status
 */

export class Position {
  /** @param {{ puzzle: Puzzle, joins?: Iterable<Join>, empty?: Iterable<Cell>, dots?: Iterable<Cell> }} board */
  constructor({ puzzle, joins = [], empty = [], dots = [] }) {
    this.puzzle = puzzle;
    this.width = puzzle.cols.length;
    this.height = puzzle.rows.length;
    /** The player's own. */
    this.joins = new Set(joins);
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

  get isLegal() {
    return [...this.ends().values()].every((sides) => sides.length <= 2);
  }

  /** Each column, then each row. */
  get lines() {
    const ends = this.ends();
    /** @param {boolean} isColumn @param {string} name @param {number} count @param {Cell[]} cells @returns {Line} */
    const line = (isColumn, name, count, cells) => {
      const rest = cells.filter((cell) => !ends.has(cell) && !this.dots.has(cell));
      const filled = cells.length - rest.length;
      const room = rest.filter((cell) => !this.empty.has(cell)).length;
      const unmet = filled > count || filled + room < count ? "broken" : "open";
      const id = `${isColumn ? "column" : "row"} ${name}`;
      return { id, isColumn, name, count, filled, cells, status: filled === count ? "met" : unmet };
    };
    return [
      ...this.puzzle.cols.map((n, x) =>
        line(
          true,
          letter(x),
          n,
          upTo(this.height).map((y) => cellAt(x, y)),
        ),
      ),
      ...this.puzzle.rows.map((n, y) =>
        line(
          false,
          `${y + 1}`,
          n,
          upTo(this.width).map((x) => cellAt(x, y)),
        ),
      ),
    ];
  }

  /** The player's own joins that touch a cell. @param {Cell} cell */
  joinsAt(cell) {
    return [...this.joins].filter((join) => cellsOf(join).includes(cell));
  }

  /** Repeats the engine's moves.py. @param {Action} action @returns {Position} */
  after({ do: kind, cells = [] }) {
    if (kind === "restart") return new Position({ puzzle: this.puzzle });
    const next = new Position(this);
    if (kind === "lay" || kind === "lift") {
      for (const join of joinsAlong(cells)) {
        if (kind === "lift") next.joins.delete(join);
        else if (!this.fixedJoins.has(join)) next.joins.add(join);
      }
    }
    if (kind === "clear" || kind === "cross") {
      for (const join of cells.flatMap((cell) => this.joinsAt(cell))) next.joins.delete(join);
    }
    for (const cell of kind === "lift" ? [] : cells) {
      next.empty[kind === "cross" ? "add" : "delete"](cell);
      next.dots[kind === "dot" ? "add" : "delete"](cell);
    }
    return next;
  }
}

/** The server's last answer, with the actions that it has not yet answered.
 * @param {TracksView} view @param {Action[]} pending */
export function preview(view, pending) {
  /** @type {Position[]} */
  const past = [];
  /** @type {Position[]} */
  const undone = [];
  let now = new Position(view);
  for (const action of pending) {
    if (action.do === "undo" || action.do === "redo") {
      const [from, to] = action.do === "undo" ? [past, undone] : [undone, past];
      const restored = from.pop();
      if (!restored) continue;
      to.push(now);
      now = restored;
    } else if (action.do !== "hint" && now.after(action).isLegal) {
      past.push(now);
      undone.length = 0;
      now = now.after(action);
    }
  }
  return now;
}

/**
 * Where the cursor belongs after an undo or a redo: at the end of the changed stroke from which
 * drawing would go on, or else on a changed mark.
 * @param {Position} before @param {Position} now @param {Cell} cursor @param {"undo" | "redo"} step
 */
export function cursorAfter(before, now, cursor, step) {
  /** @param {"joins" | "empty" | "dots"} part */
  const changed = (part) =>
    [...before[part], ...now[part]].filter((each) => before[part].has(each) !== now[part].has(each));
  const ends = now.ends();
  const tips = [...endsOf(changed("joins"))].filter(([, sides]) => sides.length === 1).map(([cell]) => cell);
  const loose = tips.filter((cell) => ends.get(cell)?.length === 1);
  const choices = loose.length ? loose : tips;
  // If either end would do, take the stroke to have run from the top left.
  if (step === "redo") choices.reverse();
  return (
    choices.find((cell) => cell !== cursor) ??
    [...choices, ...changed("empty"), ...changed("dots"), cursor][0]
  );
}
