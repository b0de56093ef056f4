// The board's element: a picture, the cells that screen readers walk through, and the cursor.

import { byId, fill, html, svg } from "../shell/dom.js";
import { allOf, trc } from "../text/messages.js";
import { beside, cellAt, SIZE, sidesOf, upTo } from "./grid.js";
import { group, inCell, square } from "./shapes.js";
import { Zoom } from "./zoom.js";

/** @import { Cell, Child, Side } from "../types.js" */

/**
 * @typedef {object} KeyPress
 * @property {string} key In lower case, such as "x" or "enter".
 * @property {boolean} shift
 * @property {boolean} command Ctrl or ⌘.
 * @property {boolean} onBoard Whether the board has the focus, and not a button.
 * @property {Cell | null} from For an arrow, the cell that the cursor left.
 */

/** @type {Record<string, Side | undefined>} */
const ARROWS = { arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R" };

export class Surface {
  overlay = layer();
  #art = layer();
  #cursorMark = layer();

  /**
   * @param {object} board
   * @param {number} board.width @param {number} board.height @param {string} board.viewBox
   * @param {string} board.label @param {string} board.keys Read out by screen readers.
   * @param {Cell} board.cursor
   */
  constructor({ width, height, viewBox, label, keys, cursor }) {
    this.width = width;
    this.height = height;
    this.cursor = cursor;
    this.element = svg(
      "svg",
      { id: "board", role: "grid", tabindex: 0, viewBox, "aria-label": label, "aria-describedby": "keys" },
      [this.#art, this.overlay, this.#cursorMark],
      upTo(height).map((row) =>
        svg(
          "g",
          { role: "row" },
          upTo(width).map((col) => gridCell(col, row)),
        ),
      ),
    );
    this.zoom = new Zoom(this.element, width, height, () => this.cursor);
    this.#cursorMark.after(this.zoom.rulers);
    fill(byId("table"), this.element, this.zoom.button, html("p", { id: "keys", hidden: true }, keys));
    byId("table").hidden = false;
    this.moveTo(cursor);
  }

  /** @param {Child} picture @param {(cell: Cell) => string} describe */
  draw(picture, describe) {
    fill(this.#art, picture);
    this.zoom.drawRulers();
    for (const cell of this.element.querySelectorAll(".square"))
      cell.setAttribute("aria-label", describe(cell.id));
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.cursor = cell;
    fill(this.#cursorMark, inCell(cell, "", square("cursor", 92, 12)));
    this.element.setAttribute("aria-activedescendant", cell);
  }

  /** Arrows move the cursor. @param {(press: KeyPress) => boolean} onKey Says if it used the key.
   * @param {AbortSignal} signal */
  watchKeys(onKey, signal) {
    const { element } = this;
    /** @param {KeyboardEvent} event */
    const handle = (event) => {
      if (event.altKey || document.querySelector("dialog[open]")) return;
      const key = keyOf(event);
      const command = event.ctrlKey || event.metaKey;
      const side = command ? undefined : ARROWS[key];
      const from = side ? this.cursor : null;
      if (side) this.moveTo(beside(this.cursor, side, this) ?? this.cursor);
      if (side) this.zoom.reveal(this.cursor);
      if (!onKey({ key, command, from, shift: event.shiftKey, onBoard: event.target === element }) && !side)
        return;
      event.preventDefault();
      element.classList.add("keyed");
      element.focus({ preventScroll: true });
    };
    document.addEventListener("keydown", handle, { signal });
    // The cursor shows from when the keyboard is used until the pointer is.
    element.addEventListener("keyup", ({ key }) => key === "Tab" && element.classList.add("keyed"));
    element.addEventListener("pointerdown", () => element.classList.remove("keyed"));
  }
}

/** Such as "down and left", for screen readers. @param {string} piece */
export function sidesInWords(piece) {
  const words = {
    U: trc("side", "up"),
    D: trc("side", "down"),
    L: trc("side", "left"),
    R: trc("side", "right"),
  };
  return allOf(
    sidesOf(piece)
      .sort()
      .map((side) => words[side]),
  );
}

/** A layout with no Latin letters, such as a Cyrillic one, goes by where the key lies.
 * @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const foreign = /^\P{ASCII}+$/u.test(key) && code.startsWith("Key");
  return (foreign ? code.slice("Key".length) : key).toLowerCase();
}

function layer() {
  const element = group("art");
  element.setAttribute("aria-hidden", "true");
  return element;
}

/** @param {number} col @param {number} row */
function gridCell(col, row) {
  const box = { x: col * SIZE, y: row * SIZE, width: SIZE, height: SIZE };
  return svg("rect", { id: cellAt(col, row), role: "gridcell", class: "square", ...box });
}
