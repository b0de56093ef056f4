// What a hint points at: where to look, what it proves, what it supposes, and where that breaks.

import { cellsOf, centreOf, endsOf, moved, SIZE, sideTowards } from "../board/grid.js";
import { cross, dot, group, inCell, put, square, track, wall } from "../board/shapes.js";
import { svg } from "../shell/dom.js";

/** @import { Cell, Facts, Join, LineId, Remark } from "../types.js" */
/** @import { Position } from "./position.js" */

/** @param {Join} join */
function middleOf(join) {
  const [one, other] = cellsOf(join);
  return moved(centreOf(one), sideTowards(one, other), SIZE / 2);
}

/** @param {Remark} hint @param {Position} position */
export function hintGround(hint, position) {
  /** @param {string} kind @param {LineId[]} lines @param {Cell[]} cells */
  const shade = (kind, lines, cells) => {
    const along = position.lines
      .filter((line) => lines.some(({ axis, at }) => axis === line.axis && at === line.at))
      .flatMap((line) => line.cells);
    return [...along, ...cells].map((cell) => inCell(cell, "", square(kind)));
  };
  return [
    shade("look", hint.lineIds, hint.cells),
    shade("breaks", hint.brokenLineIds, [...hint.brokenCells, ...hint.wrongCells]),
  ];
}

/**
 * @param {Facts} facts @param {Position} position
 * @param {Join[]} over Other track that is drawn, which would lie on a dot.
 */
export function marksOf(facts, position, over = [], scale = 1) {
  const joined = facts.joined.filter((join) => !position.joins.has(join));
  const laid = position.ends(joined);
  const covered = position.ends([...joined, ...over]);
  // Where a new join meets old track, the whole piece is drawn, so that a corner is a curve.
  const pieces = [...endsOf(joined)].map(([cell, sides]) => {
    const whole = laid.get(cell);
    return inCell(cell, "", track(whole?.length === 2 ? whole : sides));
  });
  return [
    pieces,
    facts.track.filter((cell) => !covered.has(cell)).map((cell) => inCell(cell, "", dot(13 * scale))),
    facts.empty.map((cell) => inCell(cell, "", cross(15 * scale))),
    facts.closed.map((join) => wall(join)),
  ];
}

/** All the track that it draws, proved or supposed. @param {Remark} hint */
export const joinsIn = (hint) => [...hint.join, ...hint.steps.flatMap((step) => step.joined)];

/** @param {Remark} hint @param {Position} position */
export function hintMarks(hint, position) {
  /** @param {boolean} assumed */
  const marks = (assumed) => {
    const steps = hint.steps.filter((step) => step.assumed === assumed);
    const all = (/** @type {keyof Facts} */ name) => [...new Set(steps.flatMap((step) => step[name]))];
    const joined = [...new Set([...all("joined"), ...(assumed ? [] : hint.join)])];
    const facts = { joined, track: all("track"), empty: all("empty"), closed: all("closed") };
    return marksOf(facts, position, joinsIn(hint));
  };
  return [
    group("ghost", marks(true)),
    group("proved", marks(false)),
    hint.join.map((join) => put(middleOf(join), "answer", svg("circle", { r: 20 }), svg("text", {}, "+"))),
    hint.steps.map(
      ({ number, cell }) =>
        number > 0 && put(centreOf(cell), "numbered", svg("circle", { r: 27 }), svg("text", {}, number)),
    ),
  ];
}
