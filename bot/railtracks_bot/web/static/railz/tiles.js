// Railz! tiles, and the deck that shows which are still to come.

import { path, put, square, track } from "../board/shapes.js";
import { sidesInWords } from "../board/surface.js";
import { html, svg } from "../shell/dom.js";
import { tr, trn } from "../text/messages.js";

/** @import { Point, Tile } from "../types.js" */

const SIGNS = {
  normal: null,
  bonus: { kind: "star", outline: "M0 -18L5 -6L18 -5L8 3L11 16L0 9L-11 16L-8 3L-18 -5L-5 -6Z" },
  broken: { kind: "bolt", outline: "M8 -19L-13 3H-2L-8 19L13 -4H2Z" },
};
const DECK_COLUMNS = 6;

/** @param {Tile} tile */
export function tileInWords([piece, kind]) {
  const sides = sidesInWords(piece);
  if (kind === "bonus") return tr("bonus tile, {sides}", { sides });
  return kind === "broken" ? tr("broken tile, {sides}", { sides }) : tr("normal tile, {sides}", { sides });
}

/** @param {Point} at @param {Tile} tile */
export function drawTile(at, [piece, kind]) {
  const sign = SIGNS[kind];
  /** The corner that the track leaves free. @type {Point} */
  const corner = [piece.includes("R") ? -29 : 29, piece.includes("D") ? -29 : 29];
  return put(
    at,
    `tile ${kind}`,
    square("", 98),
    track(piece),
    sign && put(corner, "", path(sign.kind, sign.outline)),
  );
}

/** @param {Tile} next @param {Tile[]} deck */
export function drawDeck(next, deck) {
  const toCome = deck.filter(([, , coming]) => coming);
  const caption = trn("{count} more this cycle", "{count} more this cycle", toCome.length);
  const small = deck.map((tile, n) => {
    /** @type {Point} */
    const at = [50 + (n % DECK_COLUMNS) * 108, 50 + Math.floor(n / DECK_COLUMNS) * 108];
    return tile[2] ? drawTile(at, tile) : put(at, "gone", svg("circle", { r: 8 }));
  });
  const label = toCome.map(tileInWords).join("; ") || caption;
  return html(
    "div",
    { class: "deck" },
    html("p", {}, tr("Next tile")),
    html("p", {}, caption),
    svg(
      "svg",
      { viewBox: "-51 -51 102 102", role: "img", "aria-label": tileInWords(next) },
      drawTile([0, 0], next),
      square("frame", 98, 2),
    ),
    svg("svg", { viewBox: "0 0 640 316", role: "img", "aria-label": label }, small),
  );
}
