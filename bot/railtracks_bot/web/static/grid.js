// Cells are names such as "B3", joins such as "B3-C3", and sides the letters U, D, L and R.

export const SIZE = 100;
export const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };
export const WORDS = { U: "up", D: "down", L: "left", R: "right" };

export const letter = (col) => String.fromCharCode(65 + col);
export const cellAt = (col, row) => letter(col) + (row + 1);
export const placeOf = (cell) => [cell.charCodeAt(0) - 65, Number(cell.slice(1)) - 1];
export const centreOf = (cell) => placeOf(cell).map((at) => (at + 0.5) * SIZE);
export const upTo = (count) => [...Array(count).keys()];

/** The neighbour on that side, or null at the edge. */
export function beside(cell, side, width, height) {
  const [col, row] = placeOf(cell).map((at, axis) => at + STEPS[side][axis]);
  return col >= 0 && col < width && row >= 0 && row < height ? cellAt(col, row) : null;
}

export function sideTowards(cell, other) {
  const [[x1, y1], [x2, y2]] = [placeOf(cell), placeOf(other)];
  return x2 > x1 ? "R" : x2 < x1 ? "L" : y2 > y1 ? "D" : "U";
}

export const joinOf = (one, other) =>
  "RD".includes(sideTowards(one, other)) ? `${one}-${other}` : `${other}-${one}`;
export const joinsAlong = (cells) => cells.slice(1).map((cell, n) => joinOf(cells[n], cell));

/** For each cell that these joins touch, the sides by which they leave it. */
export function endsOf(joins) {
  const ends = new Map();
  for (const [one, other] of [...joins].map((join) => join.split("-"))) {
    ends.set(one, (ends.get(one) ?? "") + sideTowards(one, other));
    ends.set(other, (ends.get(other) ?? "") + sideTowards(other, one));
  }
  return ends;
}
