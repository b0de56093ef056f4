// A board as it will probably be, shown until the server has answered. It decides nothing.

import { beside, cellAt, endsOf, joinOf, joinsAlong, letter, upTo } from "./grid.js";

export class Position {
  constructor({ puzzle, joins = [], empty = [], dots = [] }) {
    this.puzzle = puzzle;
    [this.width, this.height] = [puzzle.cols.length, puzzle.rows.length];
    [this.joins, this.empty, this.dots] = [new Set(joins), new Set(empty), new Set(dots)];
    this.stations = [puzzle.a, puzzle.b].map(([cell, side]) => [cell, side[0].toUpperCase()]);
    this.fixedJoins = new Set();
    for (const [cell, piece] of Object.entries(puzzle.fixed)) {
      const neighbours = [...piece].map((side) => beside(cell, side, this.width, this.height));
      for (const other of neighbours.filter(Boolean)) this.fixedJoins.add(joinOf(cell, other));
    }
  }

  /** With `extra` joins, as a hint imagines them. */
  ends(extra = []) {
    const ends = endsOf(new Set([...this.joins, ...this.fixedJoins, ...extra]));
    for (const [cell, side] of this.stations) ends.set(cell, (ends.get(cell) ?? "") + side);
    return ends;
  }

  get isLegal() {
    return [...this.ends().values()].every((sides) => sides.length <= 2);
  }

  /** Each column, then each row. */
  get lines() {
    const { cols, rows } = this.puzzle, ends = this.ends();
    const line = (name, count, cells) => {
      const filled = cells.filter((cell) => ends.has(cell) || this.dots.has(cell));
      const blank = cells.filter((cell) => !filled.includes(cell) && !this.empty.has(cell));
      const missing = count - filled.length;
      const status = !missing ? "met" : missing < 0 || missing > blank.length ? "broken" : "open";
      return { name, count, cells, status, filled: filled.length };
    };
    return [
      ...cols.map((n, x) => line(`column ${letter(x)}`, n, upTo(this.height).map((y) => cellAt(x, y)))),
      ...rows.map((n, y) => line(`row ${y + 1}`, n, upTo(this.width).map((x) => cellAt(x, y)))),
    ];
  }

  after({ do: action, cells = [] }) {
    const next = new Position(action === "restart" ? { puzzle: this.puzzle } : this);
    const own = joinsAlong(cells).filter((join) => !this.fixedJoins.has(join));
    if (action === "lay") own.forEach((join) => next.joins.add(join));
    if (action === "lift") own.forEach((join) => next.joins.delete(join));
    if (action === "clear" || action === "cross") {
      this.#joinsAt(cells[0]).forEach((join) => next.joins.delete(join));
    }
    for (const cell of action === "lift" ? [] : cells) {
      next.empty[action === "cross" ? "add" : "delete"](cell);
      next.dots[action === "dot" ? "add" : "delete"](cell);
    }
    return next;
  }

  /** A stroke that starts along the player's own track removes it. */
  stroke(cells) {
    const first = joinsAlong(cells).find((join) => !this.fixedJoins.has(join));
    return { do: this.joins.has(first) ? "lift" : "lay", cells };
  }

  tap(cell) {
    const inUse = this.#joinsAt(cell).length || this.dots.has(cell);
    return inUse ? { do: "clear", cells: [cell] } : this.mark("cross", cell);
  }

  /** The same mark again takes it away. */
  mark(action, cell) {
    const marked = (action === "cross" ? this.empty : this.dots).has(cell);
    return { do: marked ? "clear" : action, cells: [cell] };
  }

  #joinsAt(cell) {
    return [...this.joins].filter((join) => join.split("-").includes(cell));
  }
}

/** The server's last word, with the deeds that it has not yet answered. */
export function preview(view, deeds) {
  const past = [], undone = [];
  let now = new Position(view);
  for (const deed of deeds) {
    const [from, to] = deed.do === "undo" ? [past, undone] : [undone, past];
    if (deed.do === "undo" || deed.do === "redo") {
      if (!from.length) continue;
      to.push(now);
      now = from.pop();
    } else if (deed.do !== "hint" && now.after(deed).isLegal) {
      past.push(now);
      undone.length = 0;
      now = now.after(deed);
    }
  }
  return now;
}
