// What a screen reader says of each cell.

import { endsOf } from "../board/grid.js";
import { sidesInWords } from "../board/surface.js";
import { tr } from "../text/messages.js";

/** @import { Cell } from "../types.js" */
/** @import { Line, Position } from "./position.js" */

/** @param {Position} position @returns {(cell: Cell) => string} */
export function describer(position) {
  const ends = position.ends();
  const lines = position.lines.map((line) => ({ cells: line.cells, words: describeLine(line) }));
  return (cell) =>
    [
      describeContent(position, cell, ends.get(cell)),
      ...position.stations
        .filter((station) => station.cell === cell)
        .map(({ name }) => tr("station {name}", { name })),
      ...describeWalls(position, cell),
      ...lines.filter((line) => line.cells.includes(cell)).map((line) => line.words),
    ].join("; ");
}

/** @param {Position} position @param {Cell} cell @param {string} [piece] */
function describeContent({ puzzle, empty, dots }, cell, piece) {
  if (piece) {
    const values = { cell, sides: sidesInWords(piece) };
    return puzzle.fixed[cell]
      ? tr("{cell}: fixed track {sides}", values)
      : tr("{cell}: track {sides}", values);
  }
  if (empty.has(cell)) return tr("{cell}: marked empty", { cell });
  return dots.has(cell) ? tr("{cell}: marked as track", { cell }) : tr("{cell}: blank", { cell });
}

/** @param {Position} position @param {Cell} cell */
function describeWalls({ walls }, cell) {
  const sides = endsOf(walls).get(cell);
  return sides ? [tr("walled {sides}", { sides: sidesInWords(sides) })] : [];
}

/** @param {Line} line */
function describeLine({ axis, name, filled, count, status }) {
  const isColumn = axis === "column";
  const values = { name, filled, count };
  if (status === "broken") {
    return isColumn
      ? tr("column {name} has {filled} of {count}, broken", values)
      : tr("row {name} has {filled} of {count}, broken", values);
  }
  return isColumn
    ? tr("column {name} has {filled} of {count}", values)
    : tr("row {name} has {filled} of {count}", values);
}
