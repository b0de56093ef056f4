// Entering a newspaper's puzzle: type its counts, and tap in its stations and pieces.

import { beside, cellAt, letter, placeOf, sidesOf, upTo } from "../board/grid.js";
import { group, track } from "../board/shapes.js";
import { sidesInWords } from "../board/surface.js";
import { causeOf, Refusal, request } from "../server/api.js";
import { addressFor } from "../server/identity.js";
import { navigate } from "../shell/address.js";
import { askFirst, openWideDialog } from "../shell/dialog.js";
import { button, fill, html, svg } from "../shell/dom.js";
import { load, store } from "../shell/storage.js";
import { tr } from "../text/messages.js";

/** @import { Cell, Side } from "../types.js" */

/**
 * What has been entered so far. A stored format.
 * @typedef {object} Draft
 * @property {string[]} cols @property {string[]} rows
 * @property {Record<string, [Cell, Side] | undefined>} stations By "A" and "B".
 * @property {Record<Cell, string>} fixed
 */

const SIZES = upTo(13).map((n) => n + 3);
const STAMPS = ["A", "B", "LR", "DU", "DR", "DL", "RU", "LU"];
const SIDE_WORDS = { U: "up", D: "down", L: "left", R: "right" };
const PAUSE_MS = 300;
const RETRY_MS = 2000;

/** @returns {Draft} */
const blank = () => ({ cols: Array(8).fill(""), rows: Array(8).fill(""), stations: {}, fixed: {} });
/** @param {Draft} draft */
const sizeOf = ({ cols, rows }) => ({ width: cols.length, height: rows.length });
/** @param {Draft} draft @param {Cell} cell */
const outerSides = (draft, cell) => sidesOf("LDRU").filter((side) => !beside(cell, side, sizeOf(draft)));
/** @param {string} sides @param {string} kind */
const drawn = (sides, kind) =>
  svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, sides && group(kind, track(sides)));

/** @param {string} checker The route that says what is wrong with a puzzle. */
export function openEditor(checker) {
  /** @type {Draft} */
  const draft = load("draft") ?? blank();
  let stamp = STAMPS[0];
  let timer = 0;
  const sizes = html("div", { class: "sizes" });
  const grid = html("div", { class: "entry" });
  const status = html("p", { class: "card", role: "status" });
  const stamps = STAMPS.map((each) =>
    button(
      { class: "plain", "aria-label": stampInWords(each) },
      () => choose(each),
      each.length > 1 ? drawn(each, "fixed") : each,
    ),
  );
  const start = () => navigate(addressFor({ puzzle: JSON.stringify(puzzleOf(draft)) }));
  const playButton = button({ class: "primary" }, start, tr("Play"));

  /** @param {string} chosen */
  function choose(chosen) {
    stamp = chosen;
    for (const [n, each] of stamps.entries()) each.ariaPressed = String(STAMPS[n] === stamp);
  }

  /** @param {string} text @param {"" | "warning" | "sound"} kind */
  function say(text, kind = "") {
    fill(status, text);
    status.className = `card ${kind}`;
    playButton.disabled = kind !== "sound";
  }

  function check() {
    store("draft", draft);
    clearTimeout(timer);
    const [lack, isFault] = lackIn(draft);
    for (const [n, box] of [...grid.querySelectorAll("input")].entries())
      box.ariaInvalid = String(Number(box.value) > (n < draft.cols.length ? draft.rows : draft.cols).length);
    say(lack || tr("Checking…"), isFault ? "warning" : "");
    if (lack) return;
    const mine = setTimeout(async () => {
      try {
        await request(checker, { puzzle: puzzleOf(draft) });
        if (timer === mine) say(tr("It has exactly one solution."), "sound");
      } catch (fault) {
        if (timer !== mine) return;
        say(causeOf(fault), "warning");
        if (!(fault instanceof Refusal) && status.isConnected) timer = setTimeout(check, RETRY_MS);
      }
    }, PAUSE_MS);
    timer = mine;
  }

  /** The same stamp again takes it away. In a corner, a station first tries the other side.
   * @param {Cell} cell */
  function tap(cell) {
    if (stamp.length > 1) {
      if (draft.fixed[cell] === stamp) delete draft.fixed[cell];
      else draft.fixed[cell] = stamp;
    } else {
      const sides = outerSides(draft, cell);
      if (!sides.length) return fill(status, tr("A station goes on a cell at the edge."));
      const [at, side] = draft.stations[stamp] ?? [];
      const next = sides.at(at === cell && side ? sides.indexOf(side) + 1 : 0);
      draft.stations[stamp] = next && [cell, next];
      if (stamp === "A" && sides.length === 1 && next && !draft.stations.B) choose("B");
    }
    for (const each of grid.querySelectorAll("button")) drawCell(each, draft);
    check();
  }

  /** @param {"cols" | "rows"} part @param {number} at */
  function countBox(part, at) {
    const label =
      part === "cols"
        ? tr("Count of column {name}", { name: letter(at) })
        : tr("Count of row {name}", { name: at + 1 });
    const box = html("input", {
      inputmode: "numeric",
      maxlength: 2,
      value: draft[part][at],
      "aria-label": label,
    });
    box.addEventListener("focus", () => box.select());
    box.addEventListener("input", () => {
      box.value = draft[part][at] = box.value.normalize("NFKC").replace(/\D/g, "");
      const mayGoOn = box.value === "1" && draft[part === "cols" ? "rows" : "cols"].length > 9;
      const boxes = [...grid.querySelectorAll("input")];
      if (box.value && !mayGoOn) boxes[boxes.indexOf(box) + 1]?.focus();
      check();
    });
    return box;
  }

  /** @param {"cols" | "rows"} part @param {string} label */
  function sizeBox(part, label) {
    const options = SIZES.map((size) => html("option", { selected: size === draft[part].length }, size));
    const box = html("select", {}, options);
    box.addEventListener("change", () => {
      resize(draft, part, Number(box.value));
      drawGrid();
    });
    return html("label", {}, label, box);
  }

  function drawGrid() {
    const { width, height } = sizeOf(draft);
    /** @param {Cell} cell */
    const cellButton = (cell) =>
      drawCell(
        button({ value: cell }, () => tap(cell)),
        draft,
      );
    grid.style.setProperty("--columns", String(width + 1));
    fill(
      grid,
      upTo(width).map((col) => countBox("cols", col)),
      html("span"),
      upTo(height).map((row) => [
        upTo(width).map((col) => cellButton(cellAt(col, row))),
        countBox("rows", row),
      ]),
    );
    check();
  }

  /** The question takes the editor's place, and either answer brings it back. */
  function wipe() {
    const warning = tr("This clears the counts, stations and pieces that you have entered.");
    const asked = askFirst(tr("Start afresh"), warning, () => store("draft", null), {
      otherwise: tr("Keep them"),
    });
    asked.addEventListener("close", () => openEditor(checker));
  }

  fill(sizes, sizeBox("cols", tr("Columns")), sizeBox("rows", tr("Rows")));
  choose(STAMPS[0]);
  drawGrid();
  openWideDialog(
    tr("Enter a puzzle"),
    html("div", { class: "stack" }, sizes, grid),
    html("div", { class: "stamps", role: "group", "aria-label": tr("What a tap puts down") }, stamps),
    status,
    html("div", { class: "row" }, button({}, wipe, tr("Start afresh")), playButton),
  );
}

/** @param {string} stamp */
const stampInWords = (stamp) =>
  stamp.length > 1
    ? tr("fixed track {sides}", { sides: sidesInWords(stamp) })
    : tr("station {name}", { name: stamp });

/** @param {HTMLButtonElement} element @param {Draft} draft */
function drawCell(element, { fixed, stations }) {
  const cell = element.value;
  const here = Object.keys(stations).filter((name) => stations[name]?.[0] === cell);
  const sides = here.map((name) => stations[name]?.[1]).join("");
  element.className = fixed[cell] ? "plated" : "";
  element.ariaLabel = [cell, ...[...here, fixed[cell]].filter(Boolean).map(stampInWords)].join("; ");
  fill(
    element,
    drawn(fixed[cell] ?? sides, fixed[cell] ? "fixed" : "laid"),
    here.length > 0 && html("b", {}, here),
  );
  return element;
}

/** Keeps all that still fits. @param {Draft} draft @param {"cols" | "rows"} part @param {number} size */
function resize(draft, part, size) {
  draft[part] = upTo(size).map((n) => draft[part][n] ?? "");
  const isOff = (/** @type {Cell} */ cell) => placeOf(cell)[part === "cols" ? 0 : 1] >= size;
  for (const cell of Object.keys(draft.fixed).filter(isOff)) delete draft.fixed[cell];
  for (const [name, at] of Object.entries(draft.stations))
    if (at && (isOff(at[0]) || !outerSides(draft, at[0]).includes(at[1]))) delete draft.stations[name];
}

/** What to do before the server can check it, and whether that is to mend a mistake.
 * @param {Draft} draft @returns {[string, boolean]} */
function lackIn({ cols, rows, stations }) {
  const column = cols.findIndex((count) => Number(count) > rows.length);
  const row = rows.findIndex((count) => Number(count) > cols.length);
  if (column >= 0) {
    const values = { name: letter(column), count: cols[column], most: rows.length };
    return [tr("Column {name} has the count {count}, but only {most} cells.", values), true];
  }
  if (row >= 0) {
    const values = { name: row + 1, count: rows[row], most: cols.length };
    return [tr("Row {name} has the count {count}, but only {most} cells.", values), true];
  }
  if ([...cols, ...rows].includes("")) return [tr("Type the counts along the top and down the side."), false];
  const [columns, across] = [cols, rows].map((counts) =>
    counts.reduce((sum, count) => sum + Number(count), 0),
  );
  if (columns !== across)
    return [
      tr("The column counts add up to {columns}, but the row counts to {rows}.", { columns, rows: across }),
      true,
    ];
  const name = ["A", "B"].find((each) => !stations[each]);
  return [
    name ? tr("Choose {name}, and tap the cell where the line meets that station.", { name }) : "",
    false,
  ];
}

/** @param {Draft} draft */
function puzzleOf({ cols, rows, stations, fixed }) {
  const [a, b] = [stations.A, stations.B].map((at) => at && [at[0], SIDE_WORDS[at[1]]]);
  return { cols: cols.map(Number), rows: rows.map(Number), a, b, fixed };
}
