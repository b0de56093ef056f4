// The dialogs of Railz!: the rules with a worked loop, the lesson, and a replay of a game's loops.

import { cellAt, SIZE } from "../board/grid.js";
import { closeDialog, openDialog, openWideDialog } from "../shell/dialog.js";
import { button, fill, html, svg } from "../shell/dom.js";
import { number, tr } from "../text/messages.js";
import { drawBoard, outline } from "./picture.js";
import { drawDeck } from "./tiles.js";

/** @import { Cell, Loop, RailzView, Tile, Tutorial } from "../types.js" */

const BOX = "-4 -4 708 708";
const LETTERED_BOX = "-46 -4 750 752";

export const howToPlace = () =>
  tr("Tap a cell to put the next tile there. There is no undo. Drag across cells to sketch a plan.");

/** @param {Loop} loop */
function workedLoop({ tiles, stations, sum, points }) {
  /** @param {[string, number]} line */
  const row = ([reason, worth]) => html("tr", {}, html("td", {}, reason), html("td", {}, number(worth)));
  return [
    svg("svg", { class: "example", viewBox: BOX, "aria-hidden": "true" }, drawBoard(tiles, stations)),
    html("table", { class: "numbers" }, sum.map(row), row([tr("This loop scores"), points])),
  ];
}

/** @param {RailzView} view */
export function openRules(view) {
  const { goal, rules, tutorial } = view;
  openDialog(
    tr("Railz! rules"),
    html("p", {}, goal),
    tutorial && workedLoop(tutorial.loop),
    tutorial && button({ class: "primary" }, () => openLesson(tutorial, view.deck), tr("Play the lesson")),
    rules.map((rule) => html("p", {}, rule)),
    html("p", {}, howToPlace()),
    html("p", {}, tr("Drag along a sketch to rub it out. On a keyboard, Shift and an arrow sketches.")),
    tutorial && html("p", {}, tr("Par is what a program scores on the deal, seeing only what you see.")),
    html(
      "p",
      { class: "small" },
      tr("The deal is the original game's. Placing, scoring and the end are our house rules."),
    ),
  );
}

/** @param {RailzView} view */
export function openReplay({ replay }) {
  openDialog(
    tr("Your loops"),
    replay.map((loop) => [html("h3", {}, tr("Tile {number}", { number: loop.turn })), workedLoop(loop)]),
  );
}

/** @param {Tutorial} lesson @param {Tile[]} deck Each of the 18 tiles. */
export function openLesson({ board, steps, loop, ending, stationsAfter }, deck) {
  const picture = svg("svg", {
    id: "lesson-board",
    class: "walkthrough",
    viewBox: LETTERED_BOX,
    "aria-hidden": "true",
  });
  const [words, tray] = [html("p", { class: "words tall", role: "status" }), html("div")];
  // The button lets the lesson be played without a pointer.
  const onward = button({}, () => (steps[turn] ? play(steps[turn].cell) : closeDialog()));
  const plan = Object.fromEntries(Object.entries(loop.tiles).map(([cell, [piece]]) => [cell, piece]));
  let turn = 0;

  /** @param {Cell} cell */
  function play(cell) {
    const wanted = steps[turn]?.cell;
    if (!wanted) return;
    if (cell !== wanted)
      return fill(words, tr("In this lesson, that tile goes at {cell}.", { cell: wanted }));
    turn++;
    draw();
  }

  function draw() {
    const step = steps.at(turn);
    const tiles = { ...board };
    for (const { cell, tile } of steps.slice(0, turn)) tiles[cell] = tile;
    if (!step) for (const cell of Object.keys(plan)) delete tiles[cell];
    const drawn = steps.slice(0, turn + 1).map(({ tile }) => String(tile));
    /** @type {Tile[]} */
    const left = deck.map(([piece, kind]) => [piece, kind, !drawn.includes(String([piece, kind]))]);
    fill(
      picture,
      step
        ? [drawBoard(tiles, loop.stations, plan), outline(step.cell, "cursor", 100)]
        : drawBoard(tiles, stationsAfter),
    );
    fill(words, step?.text ?? ending);
    fill(tray, step && drawDeck(step.tile, left));
    fill(onward, step ? tr("Place it at {cell}", { cell: step.cell }) : tr("Back to the board"));
  }

  picture.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    play(cellAt(Math.floor(x / SIZE), Math.floor(y / SIZE)));
  });
  draw();
  openWideDialog(tr("Railz! lesson"), picture, words, onward, tray);
}
