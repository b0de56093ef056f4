// Cells, joins and sides, and where they lie in the picture.

/** @import { Cell, Join, Point, Side } from "../types.js" */

/** A cell's width in the picture's units. */
export const SIZE = 100;
/** @type {Record<Side, Point>} */
export const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
/** @type {Record<Side, Side>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];
/** @param {number} col */
export const letter = (col) => String.fromCharCode(65 + col);
/** @param {number} col @param {number} row @returns {Cell} */
export const cellAt = (col, row) => letter(col) + (row + 1);
/** Its column and row, from 0. @param {Cell} cell @returns {Point} */
export const placeOf = (cell) => [cell.charCodeAt(0) - 65, Number(cell.slice(1)) - 1];
/** @param {string} piece Such as "DL". */
export const sidesOf = (piece) => /** @type {Side[]} */ ([...piece]);
/** @param {Join} join */
export const cellsOf = (join) => /** @type {[Cell, Cell]} */ (join.split("-"));

/** @param {Point} point @param {Side} side @param {number} distance @returns {Point} */
export const moved = ([x, y], side, distance) => [
  x + STEPS[side][0] * distance,
  y + STEPS[side][1] * distance,
];

/** @param {Cell} cell @returns {Point} */
export function centreOf(cell) {
  const [col, row] = placeOf(cell);
  return [(col + 0.5) * SIZE, (row + 0.5) * SIZE];
}

/** The neighbour on that side, or null at the edge.
 * @param {Cell} cell @param {Side} side @param {{ width: number, height: number }} size */
export function beside(cell, side, { width, height }) {
  const [col, row] = moved(placeOf(cell), side, 1);
  return col >= 0 && col < width && row >= 0 && row < height ? cellAt(col, row) : null;
}

/** @param {Cell} cell @param {Cell} other @returns {Side} */
export function sideTowards(cell, other) {
  const [x1, y1] = placeOf(cell);
  const [x2, y2] = placeOf(other);
  if (x1 !== x2) return x2 > x1 ? "R" : "L";
  return y2 > y1 ? "D" : "U";
}

/** @param {Cell} one @param {Cell} other @returns {Join} */
export const joinOf = (one, other) =>
  "RD".includes(sideTowards(one, other)) ? `${one}-${other}` : `${other}-${one}`;

/** @param {Cell[]} cells */
export const joinsAlong = (cells) => cells.slice(1).map((cell, n) => joinOf(cells[n], cell));

/** For each cell that these joins touch, the sides by which they leave it.
 * @param {Iterable<Join>} joins */
export function endsOf(joins) {
  /** @type {Map<Cell, string>} */
  const ends = new Map();
  for (const [one, other] of [...joins].map(cellsOf)) {
    ends.set(one, (ends.get(one) ?? "") + sideTowards(one, other));
    ends.set(other, (ends.get(other) ?? "") + sideTowards(other, one));
  }
  return ends;
}
