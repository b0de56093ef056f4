// Playing Railz!: a tap places a tile, and a drag sketches a plan.

import { watchPointer } from "../board/pointer.js";
import { group, put } from "../board/shapes.js";
import { Surface } from "../board/surface.js";
import { button, byId, fill, html, svg } from "../shell/dom.js";
import { allOf, tr, trn } from "../text/messages.js";
import { drawBoard, drawTiles, GRID } from "./picture.js";
import { Sketch } from "./sketch.js";
import { howToPlace, openLesson, openReplay, openRules } from "./teaching.js";
import { drawDeck, tileInWords } from "./tiles.js";

/** @import { Gesture } from "../board/pointer.js" */
/** @import { Action, Cell, Game, GameHost, MenuItem, Point, RailzView } from "../types.js" */

/** A tap this near the last, in pixels, and this soon after a new tile shows, is a double tap. */
const SAME_SPOT = 16;
const UNSEEN_MS = 400;

/** @implements {Game} */
export class RailzGame {
  timed = false;
  /** @type {Action[]} */
  #pending = [];
  /** @type {Cell[]} */
  #dragged = [];
  /** @type {{ cell: Cell, point: Point | null }} */
  #lastTap = { cell: "", point: null };
  /** @type {Point | null} */
  #pressedAt = null;
  #shownAt = 0;
  #view;
  #host;
  #surface;
  #sketch;
  #welcome = html("div", { class: "row" });
  #promise = html(
    "p",
    { class: "small" },
    tr("If you do not finish, your score is counted when the day ends."),
  );

  /** @param {RailzView} view @param {GameHost} host */
  constructor(view, host) {
    this.#view = view;
    this.#host = host;
    this.#sketch = new Sketch(view.key);
    this.#surface = new Surface({
      ...GRID,
      viewBox: "-46 -70 792 818",
      label: tr("Railz!, {width} columns by {height} rows", GRID),
      keys: tr("Arrows move. Enter places the tile."),
      cursor: "D4",
    });
    watchPointer(this.#surface, {
      preview: (gesture) => {
        this.#dragged = gesture?.cells ?? [];
        this.#draw();
      },
      finish: (gesture) => this.#finish(gesture),
    });
    this.#surface.element.addEventListener("pointerdown", ({ clientX, clientY }) => {
      this.#pressedAt = [clientX, clientY];
    });
    this.#watchKeys();
    const { tutorial, deck } = this.#view;
    fill(
      this.#welcome,
      tutorial && button({}, () => openLesson(tutorial, deck), tr("Play the lesson")),
      button({}, () => openRules(this.#view), tr("Rules")),
    );
    byId("controls").after(this.#welcome);
    byId("notice").after(this.#promise);
    host.signal.addEventListener("abort", () => {
      this.#welcome.remove();
      this.#promise.remove();
    });
  }

  #watchKeys() {
    const surface = this.#surface;
    const { signal } = this.#host;
    let held = false;
    addEventListener("keydown", (event) => (held = event.repeat), { signal, capture: true });
    surface.watchKeys(({ key, onBoard, shift, from }) => {
      const cell = surface.cursor;
      if (shift && from && from !== cell)
        this.#finish({ kind: "drag", cells: [from, cell], secondary: false });
      const meant = onBoard && (key === "enter" || key === " ");
      if (meant && !held) this.#place(cell, null);
      return meant;
    }, signal);
  }

  /** @param {Gesture} gesture */
  #finish({ kind, cells }) {
    if (this.#view.outcome) return;
    if (kind === "tap") return this.#place(cells[0], this.#pressedAt);
    if (kind === "hold") this.#sketch.rubOut(cells[0]);
    else this.#sketch.drag(cells);
    this.#host.remark(""); // draws the board and the menu again
  }

  /** The next tile is unknown until the server has answered, so a tap before that places nothing.
   * @param {Cell} cell @param {Point | null} point Where the pointer went down, if one did. */
  #place(cell, point) {
    const { cell: lastCell, point: last } = this.#lastTap;
    const near = point && last && Math.hypot(point[0] - last[0], point[1] - last[1]) < SAME_SPOT;
    const unseen = (near || cell === lastCell) && performance.now() - this.#shownAt < UNSEEN_MS;
    if (unseen || this.#pending.length || this.#view.outcome) return;
    this.#lastTap = { cell, point };
    this.#surface.moveTo(cell);
    this.#host.send({ do: "place", cells: [cell], turn: this.#view.turn });
  }

  /** @param {RailzView} view @param {Action[]} pending */
  show(view, pending) {
    const justPlaced = this.#view.turn === view.turn - 1;
    if (this.#view.turn !== view.turn) this.#shownAt = performance.now();
    this.#view = view;
    this.#pending = pending;
    this.#sketch.follow(view.stations);
    if (view.outcome) this.#sketch.clear();
    this.#welcome.hidden = view.turn > 0;
    this.#promise.hidden = !view.countsUnfinished || Boolean(view.outcome);
    this.#surface.element.classList.toggle("drawing", !view.outcome);
    this.#draw(justPlaced);
    fill(byId("controls"), view.next && drawDeck(view.next, view.deck));
  }

  #draw(justPlaced = false) {
    const view = this.#view;
    const { next, stations } = view;
    const tiles = { ...view.board };
    for (const { cells: [cell] = [], turn } of this.#pending) {
      const free = !tiles[cell] || tiles[cell][1] === "broken";
      if (cell && next && free && turn === view.turn) tiles[cell] = next;
    }
    const loop = this.#pending.length ? null : view.loop;
    const gone = loop && group(justPlaced ? "cleared fresh" : "cleared", drawTiles(loop.tiles));
    const plan = view.outcome ? {} : this.#sketch.pieces(this.#dragged);
    this.#surface.draw(
      [
        drawBoard(tiles, stations, plan, gone),
        loop && put([375, -36], "points", svg("text", {}, tr("+{points}", { points: loop.points }))),
        topLine(view),
      ],
      (cell) => {
        const tile = tiles[cell] && tileInWords(tiles[cell]);
        if (!stations.includes(cell))
          return tile ? tr("{cell}: {tile}", { cell, tile }) : tr("{cell}: empty", { cell });
        return tile
          ? tr("{cell}, a station: {tile}", { cell, tile })
          : tr("{cell}, a station: empty", { cell });
      },
    );
  }

  notice() {
    const { next, loop, score, turn, goal, stations, ranOutOfTime } = this.#view;
    if (ranOutOfTime) return tr("Its day ended, so your score was counted as it stood.");
    const closed =
      loop &&
      tr("A loop of {length}: +{points}, for {score}.", {
        length: Object.keys(loop.tiles).length,
        points: loop.points,
        score,
      });
    const placed = next && (loop || !turn) && stations.length > 0;
    return [
      ...(turn ? [closed] : [goal, howToPlace()]),
      placed && tr("Stations: {cells}.", { cells: allOf(stations) }),
      next && tr("Next: {tile}.", { tile: tileInWords(next) }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  menu() {
    const { turn, outcome, score } = this.#view;
    /** @type {MenuItem[]} */
    const items = [{ icon: "help", label: tr("Railz! rules"), run: () => openRules(this.#view) }];
    if (!this.#sketch.isEmpty) {
      const run = () => {
        this.#sketch.clear();
        this.#host.remark("");
      };
      items.push({ icon: "cross", label: tr("Rub out the sketch"), run });
    }
    if (turn && !outcome) {
      const question = trn(
        "Stop here and keep {count} point? You cannot go on afterwards.",
        "Stop here and keep {count} points? You cannot go on afterwards.",
        score,
      );
      items.push({
        icon: "flag",
        label: tr("Stop and keep the score"),
        warning: question,
        run: () => this.#host.send({ do: "stop" }),
      });
    }
    return items;
  }

  result() {
    const { outcome, score, par, replay } = this.#view;
    if (!outcome) return null;
    const summary =
      par === null
        ? trn("{count} point", "{count} points", score)
        : trn("{count} point, against a par of {par}", "{count} points, against a par of {par}", score, {
            par,
          });
    const more = { label: tr("Your loops"), run: () => openReplay(this.#view) };
    return { heading: tr("Game over"), summary, ...(replay.length > 0 && { more }) };
  }
}

/** Above the board: the goal until the first tile is down, and then the score. @param {RailzView} view */
function topLine({ turn, score, par, cycle, loop }) {
  const quiet = { y: -34, "font-size": 32, fill: "var(--quiet)" };
  if (!turn && par !== null)
    return svg(
      "text",
      { ...quiet, x: 350, fill: "var(--ink)" },
      tr("Close a loop through all three stations"),
    );
  return [
    svg("text", { class: "score", x: 0, y: -34 }, tr("Score {score}", { score })),
    par !== null && !loop && svg("text", { ...quiet, x: 365 }, tr("Par {points}", { points: par })),
    svg(
      "text",
      { class: "cycle", x: 700, y: -34 },
      tr("Cycle {cycle} of {cycles}", { cycle: cycle[0], cycles: cycle[1] }),
    ),
  ];
}
