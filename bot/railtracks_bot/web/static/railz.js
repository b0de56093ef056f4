// Playing Railz!: one tap places a tile.

import { field, group, path, put, square, svg, track } from "./art.js";
import { WORDS, centreOf } from "./grid.js";
import { Surface } from "./surface.js";

const SIDE = 7;
const SIGNS = {
  bonus: ["star", "M0 -18L5 -6L18 -5L8 3L11 16L0 9L-11 16L-8 3L-18 -5L-5 -6Z"],
  broken: ["bolt", "M8 -19L-13 3H-2L-8 19L13 -4H2Z"],
};

const inWords = ([piece, kind]) => `${kind} tile, ${[...piece].map((side) => WORDS[side]).join(" and ")}`;

function tile(at, [piece, kind]) {
  // The sign stands in the corner that the track leaves free.
  const corner = [piece.includes("R") ? -29 : 29, piece.includes("D") ? -29 : 29];
  const sign = SIGNS[kind] && put(corner, "", path(...SIGNS[kind]));
  return put(at, `tile ${kind}`, square("", 98), track(piece), sign);
}

export class Railz {
  constructor(view, send, signal) {
    this.surface = new Surface(SIDE, SIDE, "-50 -70 770 825", "Railz!, 7 columns by 7 rows", "D4");
    const { board } = this.surface;
    // The next tile is unknown until the server has answered, so a tap before that places nothing.
    const place = (cell) => this.ready && send({ do: "place", cells: [cell], turn: this.turn });
    board.addEventListener("click", ({ target }) => {
      if (!target.matches(".square")) return;
      this.surface.moveTo(target.id);
      place(target.id);
    }, { signal });
    this.surface.watchKeys(({ key, target }) => {
      const meant = (key === "Enter" || key === " ") && target === board;
      if (meant) place(this.surface.cursor);
      return meant;
    }, signal);
  }

  show(view, pending) {
    const fresh = this.turn === view.turn - 1, tiles = { ...view.board };
    this.ready = !pending.length && !view.outcome;
    this.turn = view.turn;
    for (const { cells: [cell], turn } of pending) {
      if (turn === view.turn && (tiles[cell]?.[1] ?? "broken") === "broken") tiles[cell] = view.next;
    }
    const laid = (some) => Object.entries(some).map(([cell, each]) => tile(centreOf(cell), each));
    const loop = view.loop && !pending.length && [
      group(fresh ? "fresh" : "", group("cleared", laid(view.loop.tiles))),
      put([350, -38], "points", svg("text", {}, `+${view.loop.points}`)),
    ];
    const heading = (x, text) => svg("text", { class: "coordinate", x, y: -34 }, text);
    this.surface.board.classList.toggle("placing", !view.outcome);
    this.surface.draw([
      field(SIDE, SIDE, [loop && loop[0], laid(tiles)]), loop && loop[1],
      heading(95, `Score ${view.score}`), heading(600, `Cycle ${view.cycle.join(" of ")}`),
    ], (cell) => (tiles[cell] ? inWords(tiles[cell]) : "empty"));
    document.getElementById("deck").replaceChildren(view.next ? deck(view) : "");
  }

  static notice({ next, loop, score }) {
    const closed = loop ? `A loop of ${Object.keys(loop.tiles).length}: +${loop.points}, for ${score}. ` : "";
    return closed + (next ? `Next: ${inWords(next)}.` : "");
  }
}

function deck({ next, deck: tiles }) {
  const toCome = tiles.filter(([, , coming]) => coming);
  const caption = (x, text) => svg("text", { class: "caption", x, y: 22 }, text);
  const small = tiles.map((each, n) => {
    const at = [50 + (n % 6) * 108, 50 + Math.floor(n / 6) * 108];
    return each[2] ? tile(at, each) : put(at, "gone", svg("circle", { r: 8 }));
  });
  const label = `Still to come in this cycle: ${toCome.map(inWords).join("; ") || "none"}`;
  return svg("svg", { viewBox: "0 0 700 270", role: "img", "aria-label": label },
    caption(0, "Next"), caption(265, `${toCome.length} more this cycle`),
    svg("g", { transform: "translate(2 52) scale(2.14)" }, tile([50, 50], next), put([50, 50], "", square("frame", 98))),
    svg("g", { transform: "translate(265 52) scale(.68)" }, small));
}
