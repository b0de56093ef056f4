// Looking closely at part of a grid. The counts stay in sight along the top and the right.

import { fill, iconButton, svg } from "../shell/dom.js";
import { tr } from "../text/messages.js";
import { centreOf, SIZE } from "./grid.js";
import { group } from "./shapes.js";

/** @import { Cell, Point } from "../types.js" */

/** At the closest, the board shows about this many cells across. */
const FEWEST_CELLS = 6;
/** What the button zooms to, and so the largest grid that has no button. */
const COMFORTABLE_CELLS = 9;
const RULER = 76;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Zoom {
  /** Copies of the counts, drawn over the edges of the part in sight. */
  rulers = group("art rulers");
  /** Only a large grid has one. @type {HTMLButtonElement | null} */
  button = null;
  #scale = 1;
  #board;
  #whole;
  #corner;
  #columns;

  /** @param {SVGSVGElement} board @param {number} width @param {number} height @param {() => Cell} cursor */
  constructor(board, width, height, cursor) {
    const { x, y, width: across, height: down } = board.viewBox.baseVal;
    this.#board = board;
    this.#columns = width;
    this.#whole = { x, y, across, down };
    /** @type {Point} */
    this.#corner = [x, y];
    this.rulers.setAttribute("aria-hidden", "true");
    board.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    if (Math.max(width, height) <= COMFORTABLE_CELLS) return;
    this.button = iconButton("zoom", tr("Zoom"), () => {
      const closer = Math.max(across, down) / (COMFORTABLE_CELLS * SIZE);
      this.scaleBy(this.#scale > 1 ? 0 : closer, centreOf(cursor()));
    });
    this.button.classList.add("zoom");
    this.#show();
  }

  /** The point of the picture under a point of the screen. @param {Point} point @returns {Point} */
  pointAt(point) {
    const { x, y } = new DOMPoint(...point).matrixTransform(this.#board.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** Whether a point of the picture is under the rulers, or out of sight. @param {Point} point */
  hides([x, y]) {
    const [left, top, across, down] = this.#inSight;
    return this.#scale > 1 && (x < left || x > left + across - RULER || y < top + RULER || y > top + down);
  }

  /** @param {number} factor @param {Point} fixed The point of the picture that stays where it is. */
  scaleBy(factor, fixed) {
    const { across, down } = this.#whole;
    const scale = clamp(this.#scale * factor, 1, Math.max(Math.max(across, down) / (FEWEST_CELLS * SIZE), 1));
    this.#corner = this.#corner.map((edge, n) => fixed[n] - ((fixed[n] - edge) * this.#scale) / scale);
    this.#scale = scale;
    this.#show();
  }

  /** Follows two fingers, given where they were and where they are on the screen.
   * @param {Point[]} before @param {Point[]} now */
  pinch(before, now) {
    const span = (/** @type {Point[]} */ [a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
    /** @param {Point[]} fingers */
    const middle = ([a, b]) => this.pointAt([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    const [from, to] = [middle(before), middle(now)];
    this.#corner = this.#corner.map((edge, n) => edge + from[n] - to[n]);
    this.scaleBy(span(now) / span(before), from);
  }

  /** Moves just far enough to show the cell and its neighbours. @param {Cell} cell */
  reveal(cell) {
    const [[x, y], [left, top, across, down]] = [centreOf(cell), this.#inSight];
    const room = 1.5 * SIZE;
    this.#corner = [
      clamp(left, x + room + RULER - across, x - room),
      clamp(top, y + room - down, y - room - RULER),
    ];
    this.#show();
  }

  /** Call this after each drawing, as the counts change colour. */
  drawRulers() {
    const counts = this.#scale > 1 ? [...this.#board.querySelectorAll(":scope > :not(.rulers) .count")] : [];
    if (!counts.length) return fill(this.rulers);
    const [left, top, across, down] = this.#inSight;
    const right = left + across - RULER;
    const copies = counts.map((count, n) => {
      const copy = /** @type {Element} */ (count.cloneNode(true));
      const isColumn = n < this.#columns;
      const along = ((isColumn ? n : n - this.#columns) + 0.5) * SIZE;
      const at = isColumn ? [along, top + RULER / 2] : [right + RULER / 2 - 4, along];
      copy.setAttribute("transform", `translate(${at})`);
      return copy;
    });
    /** @param {number} x @param {number} width @param {number} height */
    const strip = (x, width, height) =>
      svg("rect", { class: "ruler", x, y: top - 1, width: width + 1, height });
    fill(
      this.rulers,
      strip(left, across, RULER),
      strip(right, RULER, down + 2),
      copies,
      strip(right, RULER, RULER),
    );
  }

  /** A trackpad's pinch comes as the wheel with Ctrl. @param {WheelEvent} event */
  #roll(event) {
    if (!event.ctrlKey && this.#scale === 1) return;
    event.preventDefault();
    const { clientX, clientY, deltaX, deltaY } = event;
    if (event.ctrlKey)
      return this.scaleBy(2 ** (-clamp(deltaY, -40, 40) / 100), this.pointAt([clientX, clientY]));
    this.#corner = [this.#corner[0] + deltaX, this.#corner[1] + deltaY];
    this.#show();
  }

  get #inSight() {
    return [...this.#corner, this.#whole.across / this.#scale, this.#whole.down / this.#scale];
  }

  #show() {
    const [{ x, y, across, down }, [left, top, width, height]] = [this.#whole, this.#inSight];
    this.#corner = [clamp(left, x, x + across - width), clamp(top, y, y + down - height)];
    this.#board.setAttribute("viewBox", this.#inSight.join(" "));
    this.button?.setAttribute("aria-pressed", String(this.#scale > 1));
    this.drawRulers();
  }
}
