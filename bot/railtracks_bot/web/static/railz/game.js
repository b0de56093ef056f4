// Playing Railz!: one tap places a tile.

import { centreOf } from "../board/grid.js";
import { field, group, put } from "../board/shapes.js";
import { Surface } from "../board/surface.js";
import { byId, fill, svg } from "../shell/dom.js";
import { tr, trn } from "../text/messages.js";
import { drawDeck, drawTile, tileInWords } from "./tiles.js";

/** @import { Action, Cell, Game, GameHost, RailzView, Tile } from "../types.js" */

const GRID = { width: 7, height: 7 };

/** @param {Record<Cell, Tile>} tiles */
const drawTiles = (tiles) => Object.entries(tiles).map(([cell, tile]) => drawTile(centreOf(cell), tile));

/** @implements {Game} */
export class RailzGame {
  timed = false;
  #ready = false;
  #view;
  #surface;

  /** @param {RailzView} view @param {GameHost} host */
  constructor(view, host) {
    this.#view = view;
    const surface = new Surface({
      ...GRID,
      viewBox: "-46 -70 792 818",
      label: tr("Railz!, {width} columns by {height} rows", GRID),
      keys: tr("Arrows move. Enter places the tile."),
      cursor: "D4",
    });
    this.#surface = surface;
    // The next tile is unknown until the server has answered, so a tap before that places nothing.
    const place = () =>
      this.#ready && host.send({ do: "place", cells: [surface.cursor], turn: this.#view.turn });
    surface.element.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element && target.matches(".square"))) return;
      surface.moveTo(target.id);
      place();
    });
    surface.watchKeys(({ key, onBoard }) => {
      const meant = onBoard && (key === "enter" || key === " ");
      if (meant) place();
      return meant;
    }, host.signal);
  }

  /** @param {RailzView} view @param {Action[]} pending */
  show(view, pending) {
    const { next, score, cycle } = view;
    const justPlaced = this.#view.turn === view.turn - 1;
    this.#view = view;
    this.#ready = !pending.length && !view.outcome;
    const tiles = { ...view.board };
    for (const { cells: [cell] = [], turn } of pending) {
      const free = !tiles[cell] || tiles[cell][1] === "broken";
      if (next && free && turn === view.turn) tiles[cell] = next;
    }
    const loop = pending.length ? null : view.loop;
    this.#surface.element.classList.toggle("placing", !view.outcome);
    this.#surface.draw(
      [
        field(GRID, [
          loop && group(justPlaced ? "cleared fresh" : "cleared", drawTiles(loop.tiles)),
          drawTiles(tiles),
        ]),
        loop && put([350, -38], "points", svg("text", {}, tr("+{points}", { points: loop.points }))),
        svg("text", { class: "score", x: 0, y: -34 }, tr("Score {score}", { score })),
        svg(
          "text",
          { class: "cycle", x: 700, y: -34 },
          tr("Cycle {cycle} of {cycles}", { cycle: cycle[0], cycles: cycle[1] }),
        ),
      ],
      (cell) =>
        tiles[cell]
          ? tr("{cell}: {tile}", { cell, tile: tileInWords(tiles[cell]) })
          : tr("{cell}: empty", { cell }),
    );
    fill(byId("controls"), next && drawDeck(next, view.deck));
  }

  notice() {
    const { next, loop, score } = this.#view;
    const closed =
      loop &&
      tr("A loop of {length}: +{points}, for {score}.", {
        length: Object.keys(loop.tiles).length,
        points: loop.points,
        score,
      });
    return [closed, next && tr("Next: {tile}.", { tile: tileInWords(next) })].filter(Boolean).join(" ");
  }

  menu() {
    return [];
  }

  result() {
    const { outcome, score } = this.#view;
    return outcome
      ? { heading: tr("Game over"), summary: trn("{count} point", "{count} points", score) }
      : null;
  }
}
