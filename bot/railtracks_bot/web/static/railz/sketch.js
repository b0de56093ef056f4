// A planned loop, drawn by dragging. It stays in this browser, and is no move.

import { cellsOf, endsOf, joinsAlong } from "../board/grid.js";
import { load, store } from "../shell/storage.js";

/** @import { Cell, Join } from "../types.js" */

export class Sketch {
  #name;
  /** @type {{ around: string, joins: Join[] }} */
  #kept;

  /** @param {string} key Names the game. */
  constructor(key) {
    this.#name = `sketch ${key}`;
    this.#kept = load(this.#name) ?? { around: "", joins: [] };
  }

  get isEmpty() {
    return !this.#kept.joins.length;
  }

  /** A plan is for one set of stations, and goes when they move. @param {Cell[]} stations */
  follow(stations) {
    if (this.#kept.around === String(stations)) return;
    this.#kept.around = String(stations);
    this.clear();
  }

  /** The sides by which it leaves each cell. @param {Cell[]} drag One that is under way. */
  pieces(drag) {
    return Object.fromEntries(endsOf(this.#after(drag)));
  }

  /** @param {Cell[]} cells */
  drag(cells) {
    this.#keep(this.#after(cells));
  }

  /** @param {Cell} cell */
  rubOut(cell) {
    this.#keep(this.#kept.joins.filter((join) => !cellsOf(join).includes(cell)));
  }

  clear() {
    this.#keep([]);
  }

  /** A drag that adds nothing rubs out. @param {Cell[]} cells */
  #after(cells) {
    const [old, along] = [this.#kept.joins, joinsAlong(cells)];
    return along.every((join) => old.includes(join))
      ? old.filter((join) => !along.includes(join))
      : [...new Set([...old, ...along])];
  }

  /** @param {Join[]} joins */
  #keep(joins) {
    this.#kept.joins = joins;
    store(this.#name, joins.length ? this.#kept : null);
  }
}
