// A Rail Tracks position, drawn as the Discord picture draws it.

import { cross, dot, field, group, inCell, path, put, square, svg, track } from "./art.js";
import { SIZE, STEPS, centreOf } from "./grid.js";
import { hintGround, hintMarks, marksOf } from "./hint-marks.js";

const STATION = 58;
const SIGNS = { met: "M21 -10l8 8l14 -17", broken: "M-24 33q6 -9 12 0t12 0t12 0t12 0" };

const gap = (position, side) => (position.stations.some(([, at]) => at === side) ? STATION : 0);

export function viewBox(position) {
  const [up, down, left, right] = [..."UDLR"].map((side) => gap(position, side));
  const size = [position.width * SIZE + 140 + left + right, position.height * SIZE + 135 + up + down];
  return [-50 - left, -82 - up, ...size].join(" ");
}

export function picture(position, { hint, known, refused = [] } = {}) {
  const { fixed } = position.puzzle, ends = position.ends();
  const wrong = [...refused, ...(hint?.wrongJoins ?? []).flatMap((join) => join.split("-"))];
  const kindOf = (cell) => (fixed[cell] ? "fixed" : wrong.includes(cell) ? "wrong" : "laid");
  const plates = Object.keys(fixed).map((cell) => inCell(cell, "", square("plate", 96, 9)));
  const under = [hint && hintGround(hint, position), plates];
  return [
    field(position.width, position.height, under, [gap(position, "L"), gap(position, "D")]),
    position.lines.map((line) => count(line, position)),
    known && group("known", marksOf(known, position, 0.65)),
    [...position.empty].map((cell) => inCell(cell, "", cross())),
    [...ends].map(([cell, sides]) => inCell(cell, kindOf(cell), track(sides))),
    [...position.dots].map((cell) => inCell(cell, "", dot())),
    position.stations.map(station),
    hint && hintMarks(hint, position),
  ];
}

function count({ name, count, cells, status }, position) {
  const [x, y] = centreOf(cells[0]);
  const at = name.startsWith("column")
    ? [x, -44 - gap(position, "U")]
    : [position.width * SIZE + 38 + gap(position, "R"), y];
  const sign = SIGNS[status] && path("", SIGNS[status]);
  const digits = svg("text", { x: count > 9 && status === "met" ? -10 : 0 }, count);
  return put(at, `count ${status}`, digits, sign);
}

function station([cell, side], number) {
  const at = centreOf(cell).map((centre, axis) => centre + STEPS[side][axis] * 82);
  const house = path("", "M0 -36L35 -12H28V30H-28V-12H-35Z");
  return put(at, "station", house, svg("text", { y: 3 }, "AB"[number]));
}
