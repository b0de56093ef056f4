// The shapes that both games are drawn with. Each is centred on the origin, a cell wide.

import { svg } from "../shell/dom.js";
import { cellsOf, centreOf, letter, moved, SIZE, sideTowards, upTo } from "./grid.js";

/** @import { Attributes, Cell, Child, Join, Point } from "../types.js" */
/** @import { Shape } from "./artwork.js" */

/** @param {string} kind @param {string} d @param {Attributes} [more] */
export const path = (kind, d, more) => svg("path", { class: kind, d, ...more });
/** @param {string} kind @param {Child[]} children */
export const group = (kind, ...children) => svg("g", { class: kind }, children);
/** @param {Point} point @param {string} kind @param {Child[]} children */
export const put = ([x, y], kind, ...children) =>
  svg("g", { class: kind, transform: `translate(${x} ${y})` }, children);
/** @param {Cell} cell @param {string} kind @param {Child[]} children */
export const inCell = (cell, kind, ...children) => put(centreOf(cell), kind, children);
/** @param {string} kind */
export const square = (kind, side = SIZE, rx = 0) =>
  svg("rect", { class: kind, x: -side / 2, y: -side / 2, width: side, height: side, rx });
export const cross = (r = 14) => path("cross", `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}`);
export const dot = (r = 13) => svg("circle", { class: "dot", r });

/** A drawing from artwork.js. @param {Shape[]} shapes */
export const drawing = (shapes) => shapes.map(([tag, attributes, text]) => svg(tag, attributes, text));

/** From the middle of the track to each rail. */
const GAUGE = 13.5;

/** Each gives a path parallel to the middle of the track, and the dashes that make its sleepers.
 * @type {Record<string, { course(aside: number): string, sleepers: string }>} */
const SHAPES = {
  half: { course: (aside) => `M50 ${aside}H0`, sleepers: "0 7 11 7" },
  straight: { course: (aside) => `M50 ${aside}H-50`, sleepers: "0 7 11 7" },
  curve: {
    course: (aside) => `M50 ${-aside}A${50 + aside} ${50 + aside} 0 0 0 ${-aside} 50`,
    sleepers: "0 7.6 11 7.58",
  },
};

/** Degrees by which each piece turns its shape. @type {Record<string, number>} */
const TURNS = { R: 0, D: 90, L: 180, U: 270, LR: 0, DU: 90, DR: 0, DL: 90, LU: 180, RU: 270 };

/** Track that leaves by these sides. Unless there are two, each runs to the centre.
 * @param {string} sides @returns {Child} */
export function track(sides) {
  if (sides.length > 2) return [...sides].map(track);
  const piece = [...sides].sort().join("");
  const whole = piece === "LR" || piece === "DU" ? SHAPES.straight : SHAPES.curve;
  const { course, sleepers } = piece.length === 1 ? SHAPES.half : whole;
  return svg(
    "g",
    { transform: `rotate(${TURNS[piece]})` },
    path("bed", course(0)),
    path("sleepers", course(0), { "stroke-dasharray": sleepers }),
    path("rails", course(-GAUGE) + course(GAUGE)),
  );
}

/**
 * The bare grid, with `under` beneath its lines.
 * @param {{ width: number, height: number }} size @param {Child} under
 * @param {Point} gaps How much further out the coordinates stand, to the left and below.
 */
export function field({ width, height }, under, [left, below] = [0, 0]) {
  const box = { width: width * SIZE, height: height * SIZE, rx: 6 };
  const lines = [
    ...upTo(width - 1).map((col) => `M${(col + 1) * SIZE} 0V${box.height}`),
    ...upTo(height - 1).map((row) => `M0 ${(row + 1) * SIZE}H${box.width}`),
  ];
  return [
    svg("rect", { class: "ground", ...box }),
    under,
    path("lines", lines.join("")),
    svg("rect", { class: "frame", ...box }),
    group(
      "coordinates",
      upTo(width).map((col) =>
        svg("text", { x: (col + 0.5) * SIZE, y: box.height + 26 + below }, letter(col)),
      ),
      upTo(height).map((row) => svg("text", { x: -24 - left, y: (row + 0.5) * SIZE }, row + 1)),
    ),
  ];
}

/** A bar along the side between two cells. @param {Join} join @param {string} kind */
export function wall(join, kind = "") {
  const [one, other] = cellsOf(join);
  const side = sideTowards(one, other);
  return put(
    moved(centreOf(one), side, SIZE / 2),
    kind,
    path("wall", side === "R" ? "M0 -34V34" : "M-34 0H34"),
  );
}
