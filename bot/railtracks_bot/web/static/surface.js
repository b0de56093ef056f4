// The board's element: a picture, the cells that screen readers walk through, and the cursor.

import { group, inCell, square, squares } from "./art.js";
import { beside } from "./grid.js";

const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

export class Surface {
  board = document.getElementById("board");
  overlay = group("art");
  #art = group("art");
  #cursor = group("art");

  constructor(width, height, viewBox, label, cursor) {
    Object.assign(this, { width, height });
    const layers = [this.#art, this.overlay, this.#cursor];
    layers.forEach((layer) => layer.setAttribute("aria-hidden", "true"));
    this.board.replaceChildren(...layers, ...squares(width, height));
    this.board.setAttribute("viewBox", viewBox);
    this.board.setAttribute("aria-label", label);
    this.board.parentElement.hidden = false;
    this.moveTo(cursor);
  }

  draw(parts, describe) {
    this.#art.replaceChildren(group("", parts));
    for (const cell of this.board.querySelectorAll(".square")) {
      cell.setAttribute("aria-label", `${cell.id}: ${describe(cell.id)}`);
    }
  }

  moveTo(cell) {
    this.cursor = cell;
    this.#cursor.replaceChildren(inCell(cell, "", square("cursor", 92, 12)));
    this.board.setAttribute("aria-activedescendant", cell);
  }

  /** `onKey` gets the event and, for an arrow, the cell it left. It says if the key was its own. */
  watchKeys(onKey, signal) {
    this.board.addEventListener("pointerdown", () => this.board.classList.remove("keyed"), { signal });
    document.addEventListener("keydown", (event) => {
      if (event.altKey || event.target.closest("input, dialog")) return;
      const side = !event.ctrlKey && !event.metaKey && ARROWS[event.key], from = this.cursor;
      if (side) this.moveTo(beside(from, side, this.width, this.height) ?? from);
      if (!onKey(event, side && from) && !side) return;
      event.preventDefault();
      this.board.classList.add("keyed");
      this.board.focus({ preventScroll: true });
    }, { signal });
  }
}
