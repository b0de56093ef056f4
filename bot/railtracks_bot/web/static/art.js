// The shapes that both games are drawn with. Each is centred on the origin, a cell wide.

import { SIZE, cellAt, centreOf, letter, upTo } from "./grid.js";

export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const path = (kind, d, more) => svg("path", { class: kind, d, ...more });
export const group = (kind, ...children) => svg("g", { class: kind }, ...children);
export const put = ([x, y], kind, ...children) =>
  svg("g", { class: kind, transform: `translate(${x} ${y})` }, ...children);
export const inCell = (cell, kind, ...children) => put(centreOf(cell), kind, ...children);
export const square = (kind, side = SIZE, rx = 0) =>
  svg("rect", { class: kind, x: -side / 2, y: -side / 2, width: side, height: side, rx });
export const cross = (r = 15) => path("cross", `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}`);
export const dot = (r = 13) => svg("circle", { class: "dot", r });

const GAUGE = 13.5;
const TURNS = { R: 0, D: 90, L: 180, U: 270, LR: 0, DU: 90, DR: 0, DL: 90, LU: 180, RU: 270 };
const COURSES = {
  half: [(aside) => `M50 ${aside}H0`, "0 7 11 7"],
  straight: [(aside) => `M50 ${aside}H-50`, "0 7 11 7"],
  curve: [(aside, r = 50 + aside) => `M50 ${-aside}A${r} ${r} 0 0 0 ${-aside} 50`, "0 7.6 11 7.58"],
};

/** Track that leaves by these sides. Unless there are two, each runs to the centre. */
export function track(sides) {
  if (sides.length > 2) return [...sides].map(track);
  const name = [...sides].sort().join("");
  const shape = name.length === 1 ? "half" : name === "LR" || name === "DU" ? "straight" : "curve";
  const [course, sleepers] = COURSES[shape];
  return svg("g", { transform: `rotate(${TURNS[name]})` },
    path("bed", course(0)),
    path("sleepers", course(0), { "stroke-dasharray": sleepers }),
    path("rails", course(-GAUGE) + course(GAUGE)));
}

/** The bare grid: `under` goes beneath its lines. Coordinates stand these gaps away. */
export function field(width, height, under, [left, below] = [0, 0]) {
  const box = { width: width * SIZE, height: height * SIZE };
  const lines = [
    ...upTo(width).map((col) => `M${col * SIZE} 0V${box.height}`),
    ...upTo(height).map((row) => `M0 ${row * SIZE}H${box.width}`),
  ];
  const label = (text, x, y) => svg("text", { class: "coordinate", x, y }, text);
  return [
    svg("rect", { class: "ground", ...box }),
    under,
    path("lines", lines.join("")),
    svg("rect", { class: "frame", ...box }),
    upTo(width).map((col) => label(letter(col), (col + 0.5) * SIZE, box.height + 28 + below)),
    upTo(height).map((row) => label(row + 1, -26 - left, (row + 0.5) * SIZE)),
  ];
}

/** What screen readers walk through, and what a finger lands on. */
export function squares(width, height) {
  return upTo(height).map((row) => svg("g", { role: "row" }, upTo(width).map((col) =>
    svg("rect", {
      id: cellAt(col, row), role: "gridcell", class: "square",
      x: col * SIZE, y: row * SIZE, width: SIZE, height: SIZE,
    }))));
}
