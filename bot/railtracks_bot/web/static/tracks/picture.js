// A Rail Tracks position, drawn as the Discord picture draws it.

import { COPSES, STATIONS } from "../board/artwork.js";
import { beside, cellsOf, centreOf, moved, SIZE, sidesOf } from "../board/grid.js";
import {
  cross,
  dot,
  drawing,
  field,
  group,
  inCell,
  path,
  put,
  square,
  track,
  wall,
} from "../board/shapes.js";
import { svg } from "../shell/dom.js";
import { hintGround, hintMarks, joinsIn, marksOf } from "./hint-marks.js";

/** @import { Cell, Facts, Join, Mark, Other, Point, Remark, Side } from "../types.js" */
/** @import { Line, Position } from "./position.js" */

const STATION_ROOM = 62;
const TAG_LETTERS = 5;
const SIGNS = { open: "", met: "M21 -8l7 7l12 -15", broken: "M-24 33q6 -9 12 0t12 0t12 0t12 0" };

/** The extra margin on that side of the grid. @param {Position} position @param {Side} side */
const gap = (position, side) =>
  position.stations.some((station) => station.side === side) ? STATION_ROOM : 0;

/** @param {Position} position */
export function viewBox(position) {
  const [up, down, left, right] = sidesOf("UDLR").map((side) => gap(position, side));
  const size = [position.width * SIZE + 130 + left + right, position.height * SIZE + 128 + up + down];
  return [-46 - left, -80 - up, ...size].join(" ");
}

/**
 * @param {Position} position @param {object} marks
 * @param {Remark} [marks.hint] @param {Facts} [marks.known] @param {Cell[]} [marks.blocked]
 * @param {Set<Mark>} [marks.pencilled] @param {Join[]} [marks.guide] Track for a beginner to follow.
 */
export function picture(position, { hint, known, blocked = [], pencilled = new Set(), guide = [] } = {}) {
  const { fixed } = position.puzzle;
  const solved = isSolved(position);
  const wrong = hint?.wrongJoins.flatMap(cellsOf) ?? [];
  const tried = [...position.joins].filter((join) => pencilled.has(join)).flatMap(cellsOf);
  const shown = [...guide, ...(hint ? joinsIn(hint) : [])].filter((join) => !position.joins.has(join));
  const continued = shown.flatMap(cellsOf);
  /** @param {Cell} cell */
  const kindOf = (cell) => {
    if (fixed[cell]) return "fixed";
    if (continued.includes(cell)) return "continued";
    if (wrong.includes(cell)) return "wrong";
    return tried.includes(cell) ? "pencil" : "laid";
  };
  const ink = (/** @type {Mark} */ mark) => (pencilled.has(mark) ? "pencil" : "");
  const under = [
    solved && meadow(position),
    hint && hintGround(hint, position),
    Object.keys(fixed).map((cell) => inCell(cell, "", square("plate", 96, 9))),
    blocked.map((cell) => inCell(cell, "", square("breaks", 96, 9))),
  ];
  return [
    field(position, under, [gap(position, "L"), gap(position, "D")]),
    position.lines.map((line) => count(line, position)),
    known && group("known", marksOf(known, position, shown, 0.65)),
    group("ghost", marksOf({ joined: guide, track: [], empty: [], closed: [] }, position)),
    [...position.ends()].map(([cell, sides]) => inCell(cell, kindOf(cell), track(sides))),
    !solved && [
      [...position.empty].map((cell) => inCell(cell, ink(`x${cell}`), cross())),
      [...position.dots].map((cell) => inCell(cell, ink(`o${cell}`), dot())),
      [...position.walls].map((join) =>
        wall(join, hint?.wrongWalls.includes(join) ? "wrong" : ink(`w${join}`)),
      ),
    ],
    position.stations.map(station),
    hint && hintMarks(hint, position),
  ];
}

/** @param {Line} line @param {Position} position */
function count({ axis, count, cells, status }, position) {
  const [x, y] = centreOf(cells[0]);
  /** @type {Point} */
  const at =
    axis === "column" ? [x, -42 - gap(position, "U")] : [position.width * SIZE + 38 + gap(position, "R"), y];
  const digits = svg("text", { x: count > 9 && status === "met" ? -10 : 0 }, count);
  return put(at, `count ${status}`, digits, SIGNS[status] && path("", SIGNS[status]));
}

/** @param {{ name: string, cell: Cell, side: Side }} station */
function station({ name, cell, side }) {
  return put(moved(centreOf(cell), side, 87), "station", drawing(STATIONS[name]));
}

/** Whether every count is met by one unbroken line. @param {Position} position */
function isSolved(position) {
  const ends = position.ends();
  if ([...ends.values()].some((sides) => sides.length !== 2)) return false;
  // A set visits what is added to it while it is being read.
  const reached = new Set([position.stations[0].cell]);
  for (const cell of reached) {
    for (const side of sidesOf(ends.get(cell) ?? "")) reached.add(beside(cell, side, position) ?? cell);
  }
  return reached.size === ends.size && position.lines.every((line) => line.status === "met");
}

/** Grass under a finished line, and the same trees beside it as in Discord. @param {Position} position */
function meadow(position) {
  const ends = position.ends();
  const cells = new Set(position.lines.flatMap((line) => line.cells));
  const size = { width: position.width * SIZE, height: position.height * SIZE };
  return [
    svg("rect", { class: "meadow", rx: 6, ...size }),
    [...cells]
      .filter((cell) => !ends.has(cell))
      .map((cell) => {
        const [col, row] = centreOf(cell).map((along) => Math.floor(along / SIZE));
        return inCell(cell, "", drawing(COPSES[(col * 3 + row ** 2 + col * row) % COPSES.length]));
      }),
  ];
}

/** Each has a name tag, kept short and inside its cell. @param {Other[]} others */
export function cursors(others) {
  return [...new Map(others.map(({ cell, name }) => [cell, name]))].map(([cell, name]) => {
    const tag = [...name].slice(0, TAG_LETTERS).join("");
    const box = { class: "tag", x: -46, y: -48, width: 92, height: 28, rx: 9 };
    return inCell(
      cell,
      "other",
      square("ring", 92, 12),
      tag && [svg("rect", box), svg("text", { y: -34 }, tag)],
    );
  });
}
