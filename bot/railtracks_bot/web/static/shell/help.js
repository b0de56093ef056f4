// How to play.

import { joinsAlong } from "../board/grid.js";
import { howToPlace } from "../railz/teaching.js";
import { tr, trc } from "../text/messages.js";
import { picture, viewBox } from "../tracks/picture.js";
import { Position } from "../tracks/position.js";
import { openDialog } from "./dialog.js";
import { html, svg } from "./dom.js";

/** @param {string} text */
const paragraph = (text) => html("p", {}, text);
/** @param {string} text */
const heading = (text) => html("h3", {}, text);

export function openHelp() {
  openDialog(
    tr("How to play"),
    paragraph(tr("Lay one line from station A to station B, with no branch, loop or stray piece.")),
    example(),
    paragraph(
      tr(
        "Each number says how many cells in its row or column hold track. Grey pieces are fixed. You never need to guess.",
      ),
    ),
    paragraph(
      tr(
        "A count that is met turns green, with a check. One that is broken turns red, with a wavy underline.",
      ),
    ),
    heading(tr("Where to start")),
    techniques(),
    paragraph(
      tr(
        "Hint says where to look, then which technique, then the step with its reasons. If you have gone wrong, it shows where.",
      ),
    ),
    paragraph(
      tr(
        "In a hint, purple marks and dashed track are only supposed. The other marks are proved, and stay faintly on the board.",
      ),
    ),
    heading(tr("Controls")),
    controls(),
    heading(tr("Railz!")),
    paragraph(howToPlace()),
  );
}

function example() {
  const solved = new Position({
    puzzle: {
      cols: [2, 1, 3, 1],
      rows: [1, 3, 1, 2],
      a: ["A1", "left"],
      b: ["D4", "down"],
      fixed: { C2: "DL" },
    },
    joins: joinsAlong(["A1", "A2", "B2", "C2", "C3", "C4", "D4"]),
  });
  const label = tr("A solved puzzle, four cells by four, with every count met.");
  return svg(
    "svg",
    { class: "example", role: "img", "aria-label": label, viewBox: viewBox(solved) },
    picture(solved),
  );
}

function techniques() {
  const entries = [
    [
      tr("Counting"),
      tr(
        "A line that has its count is finished, so cross out the rest. A line that needs every cell is all track.",
      ),
    ],
    [tr("Only way"), tr("Track that comes into a cell must go on. Look first at the cells by the stations.")],
    [tr("No loops"), tr("The line never closes on itself, and never reaches station B too soon.")],
    [tr("Last cell"), tr("When a row or column needs one more cell, rule out whatever would add two.")],
    [tr("Line fit"), tr("Find the few ways to finish a row or column, and keep what they agree on.")],
    [
      tr("Crossings"),
      tr("Track that goes into an area must come out again, unless it ends at a station there."),
    ],
    [tr("Try it"), tr("Suppose a join and follow it. If a rule breaks, the opposite is true.")],
  ];
  return html(
    "dl",
    {},
    entries.map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
  );
}

function controls() {
  const titles = [trc("table heading", "To"), tr("Finger or mouse"), tr("Keyboard")];
  const rows = [
    [tr("Lay track"), tr("Drag from cell to cell; drag back to take back"), tr("Shift + arrow")],
    [tr("Remove track"), tr("Drag along it"), tr("Shift + arrow")],
    [tr("Clear a cell"), tr("Tap its track"), tr("Delete")],
    [tr("Mark empty (×)"), tr("Tap a blank cell"), "X"],
    [
      tr("Mark many empty"),
      tr("Drag with the × tool, or with the right button"),
      tr("× tool, then Shift + arrow"),
    ],
    [tr("Mark track (●)"), tr("Hold, or right-click"), "O"],
    [tr("Mark a wall"), tr("Tap the side with the wall tool"), tr("Wall tool, then Shift + arrow")],
    [tr("Try a line"), tr("Choose the pencil in the menu"), "P"],
    [tr("Undo, redo"), tr("The arrow buttons"), tr("Ctrl+Z, Ctrl+Y; ⌘Z, ⌘⇧Z")],
    [tr("Get a hint"), tr("The Hint button"), "H"],
  ];
  return html(
    "table",
    {},
    html(
      "tr",
      {},
      titles.map((title) => html("th", { scope: "col" }, title)),
    ),
    rows.map(([aim, ...ways]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, aim),
        ways.map((way) => html("td", {}, way)),
      ),
    ),
  );
}
