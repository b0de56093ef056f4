// The Railz! board: its tiles, its stations, and a planned loop.

import { centreOf } from "../board/grid.js";
import { field, group, inCell, track } from "../board/shapes.js";
import { svg } from "../shell/dom.js";
import { drawTile } from "./tiles.js";

/** @import { Cell, Child, Tile } from "../types.js" */

export const GRID = { width: 7, height: 7 };

const HOUSE = "0,-32 34,-2 24,-2 24,27 8,27 8,8 -8,8 -8,27 -24,27 -24,-2 -34,-2";

/** @param {Record<Cell, Tile>} tiles */
export const drawTiles = (tiles) =>
  Object.entries(tiles).map(([cell, tile]) => drawTile(centreOf(cell), tile));

/** @param {Cell} cell @param {string} colour */
export const outline = (cell, colour, side = 92) =>
  inCell(
    cell,
    "",
    svg("rect", {
      x: -side / 2,
      y: -side / 2,
      width: side,
      height: side,
      fill: "none",
      stroke: `var(--${colour})`,
      "stroke-width": 7,
    }),
  );

/** Under track, the house moves to the corner opposite the tile's own sign.
 * @param {Cell} cell @param {string} [piece] */
function station(cell, piece) {
  const aside =
    piece && `translate(${piece.includes("R") ? 29 : -29} ${piece.includes("D") ? 29 : -29}) scale(0.55)`;
  const house = { points: HOUSE, fill: "var(--ghost)", stroke: "var(--cell)", "stroke-width": 4 };
  return [outline(cell, "ghost"), inCell(cell, "stop", svg("polygon", { ...house, transform: aside }))];
}

/**
 * @param {Record<Cell, Tile>} tiles @param {Cell[]} stations
 * @param {Record<Cell, string>} plan The piece wanted in each cell.
 * @param {Child} under
 */
export function drawBoard(tiles, stations, plan = {}, under = null) {
  /** @param {Cell} cell */
  const isLaid = (cell) => String([...(tiles[cell]?.[0] ?? "")].sort()) === String([...plan[cell]].sort());
  const wanted = Object.keys(plan).filter((cell) => !isLaid(cell));
  return [
    field(GRID, [under, drawTiles(tiles)]),
    group(
      "ghost plan",
      wanted.map((cell) => inCell(cell, "", track(plan[cell]))),
    ),
    stations.map((cell) => station(cell, tiles[cell]?.[0] ?? plan[cell])),
  ];
}
