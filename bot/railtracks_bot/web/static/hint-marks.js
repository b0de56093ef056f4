// What a hint points at: where to look, its numbered steps, a Try it's ghost, and where it breaks.

import { cross, dot, group, inCell, put, square, svg, track } from "./art.js";
import { centreOf, endsOf } from "./grid.js";

const CORNERS = [[-30, -30], [30, 30], [30, -30], [-30, 30], [0, 0]];

const middleOf = (join) => {
  const [one, other] = join.split("-").map(centreOf);
  return one.map((at, axis) => (at + other[axis]) / 2);
};

export function hintGround(hint, position) {
  const shade = (kind, lines, cells) => {
    const along = position.lines.filter((line) => lines.includes(line.name));
    const all = [...along.flatMap((line) => line.cells), ...cells];
    return all.map((cell) => inCell(cell, "", square(kind)));
  };
  return [
    shade("look", hint.lines, hint.cells),
    shade("breaks", hint.brokenLines, [...hint.brokenCells, ...hint.wrongCells]),
  ];
}

export function marksOf(facts, position, scale = 1) {
  const joined = facts.joined.filter((join) => !position.joins.has(join));
  const laid = position.ends(joined);
  // Where a new join meets old track, the whole piece is drawn, so that a corner is a curve.
  const piece = (cell, sides) => (laid.get(cell).length === 2 ? laid.get(cell) : sides);
  return [
    [...endsOf(joined)].map(([cell, sides]) => inCell(cell, "", track(piece(cell, sides)))),
    facts.track.filter((cell) => !laid.has(cell)).map((cell) => inCell(cell, "", dot(13 * scale))),
    facts.empty.map((cell) => inCell(cell, "", cross(15 * scale))),
    facts.closed.map((join) => put(middleOf(join), "", cross(9 * scale))),
  ];
}

export function hintMarks(hint, position) {
  const used = new Map();
  const badge = (at, kind, text) => put(at, `badge ${kind}`, svg("circle", { r: 20 }), svg("text", {}, text));
  const numbers = hint.steps.map(({ number, cell, assumed }) => {
    used.set(cell, (used.get(cell) ?? -1) + 1);
    const corner = CORNERS[used.get(cell) % CORNERS.length];
    return badge(centreOf(cell).map((at, axis) => at + corner[axis]), assumed ? "assumed" : "", number);
  });
  const marks = (assumed) => {
    const steps = hint.steps.filter((step) => step.assumed === assumed);
    const all = (name) => [...new Set(steps.flatMap((step) => step[name]))];
    const joined = [...new Set([...all("joined"), ...(assumed ? [] : hint.join)])];
    return marksOf({ joined, track: all("track"), empty: all("empty"), closed: all("closed") }, position);
  };
  return [
    group("ghost", marks(true)),
    group("proved", marks(false)),
    hint.join.map((join) => badge(middleOf(join), "answer", "+")),
    numbers,
  ];
}
