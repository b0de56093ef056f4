// Fingers, pens and mice, turned into gestures. Nothing is decided until the pointer lifts, so a
// finger may rest for as long as it likes and still go on to drag.

import { cellAt, placeOf, SIZE } from "./grid.js";

/** @import { Cell, Point } from "../types.js" */
/** @import { Surface } from "./surface.js" */

/**
 * @typedef {object} Gesture
 * @property {"tap" | "hold" | "drag"} kind A right-click is a hold.
 * @property {Cell[]} cells
 * @property {Point} [point] Where a tap or a hold began, in cells.
 * @property {boolean} secondary Made with the right button.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} [start]
 * @property {(gesture: Gesture | null) => void} preview What lifting now would do.
 * @property {(gesture: Gesture) => void} finish
 */

const HOLD_MS = 450;
// These are in cells.
const STRIDE = 0.1; // how finely a fast drag is followed
const SLACK = 0.12; // a finger that rolls this far over a line has not crossed it
const MARGIN = 0.65; // a drag may begin this far outside the grid, on a station

/** One pointer, from going down to lifting. Points are in cells. */
class Press {
  held = false;

  /** @param {PointerEvent} event @param {Point} point @param {DOMRect} box Where the board was. */
  constructor(event, point, box) {
    this.id = event.pointerId;
    this.secondary = event.button === 2 || event.ctrlKey;
    this.start = point;
    this.point = point;
    this.box = box;
    this.cells = [cellAt(Math.floor(point[0]), Math.floor(point[1]))];
    /** Whether it can still be a tap or a hold. */
    this.still = true;
  }

  /** @returns {Gesture | null} */
  get gesture() {
    const { cells, secondary } = this;
    if (cells.length > 1) return { kind: "drag", cells: [...cells], secondary };
    return this.still
      ? { kind: this.held || secondary ? "hold" : "tap", cells: [...cells], secondary, point: this.start }
      : null;
  }

  /** Walks in a straight line, so that a fast drag skips no cell. @param {Point} to */
  moveTo(to) {
    const [x, y] = this.point;
    const strides = Math.ceil(Math.hypot(to[0] - x, to[1] - y) / STRIDE);
    for (let n = 1; n <= strides; n++)
      this.#reach(x + ((to[0] - x) * n) / strides, y + ((to[1] - y) * n) / strides);
    this.point = to;
  }

  /** @param {number} x @param {number} y */
  #reach(x, y) {
    for (;;) {
      const place = placeOf(this.cells[this.cells.length - 1]);
      const away = [x - place[0] - 0.5, y - place[1] - 0.5];
      const axis = Math.abs(away[1]) > Math.abs(away[0]) ? 1 : 0;
      if (Math.abs(away[axis]) <= 0.5 + SLACK) return;
      place[axis] += Math.sign(away[axis]);
      const cell = cellAt(...place);
      if (this.cells.at(-2) === cell) this.cells.pop();
      else this.cells.push(cell);
      this.still = false;
    }
  }
}

/** @param {Surface} surface @param {Listener} on */
export function watchPointer({ element, width, height, zoom }, on) {
  /** @type {Press | null} */
  let press = null;
  let holdTimer = 0;
  /** Where each finger on the board is. Two of them zoom and pan. @type {Map<number, Point>} */
  const fingers = new Map();

  /** The nearest point on the grid, and how far outside it the pointer is. @param {PointerEvent} event */
  function locate(event) {
    const [x, y] = zoom.pointAt([event.clientX, event.clientY]);
    /** @type {Point} */
    const point = [
      Math.min(Math.max(x / SIZE, 0), width - 0.01),
      Math.min(Math.max(y / SIZE, 0), height - 0.01),
    ];
    return { point, outside: Math.hypot(x / SIZE - point[0], y / SIZE - point[1]) };
  }

  /** No track is laid where it cannot be seen. @param {PointerEvent} event */
  const isHidden = (event) => zoom.hides(zoom.pointAt([event.clientX, event.clientY]));

  /** @param {Gesture | null} gesture */
  function end(gesture) {
    press = null;
    element.classList.remove("pressed");
    clearTimeout(holdTimer);
    on.preview(null);
    if (gesture) on.finish(gesture);
  }

  /**
   * If the board has moved under the finger, as when a phone is turned, the drag ends where it was.
   * @param {PointerEvent} event
   */
  function follow(event) {
    if (press?.id !== event.pointerId) return null;
    if (hasMoved(press.box, element.getBoundingClientRect())) {
      end(press.still ? null : press.gesture);
      return null;
    }
    const finer = event.getCoalescedEvents?.();
    for (const each of finer?.length ? finer : [event]) if (!isHidden(each)) press.moveTo(locate(each).point);
    return press;
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (event.pointerType === "touch") fingers.set(event.pointerId, [event.clientX, event.clientY]);
    if (fingers.size > 1) return end(null); // the first finger was the start of a pinch
    const { point, outside } = locate(event);
    if (press || outside > MARGIN || isHidden(event) || ![0, 2].includes(event.button)) return;
    element.setPointerCapture(event.pointerId);
    const started = new Press(event, point, element.getBoundingClientRect());
    started.still = !outside;
    press = started;
    element.classList.add("pressed");
    on.start?.();
    holdTimer = setTimeout(() => {
      started.held = true;
      on.preview(started.gesture);
    }, HOLD_MS);
  });
  element.addEventListener("pointermove", (event) => {
    const spread = [...fingers.values()];
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, [event.clientX, event.clientY]);
    if (fingers.size === 2) zoom.pinch(spread, [...fingers.values()]);
    const before = press?.cells.join();
    const moving = follow(event);
    if (moving && moving.cells.join() !== before) on.preview(moving.gesture);
  });
  element.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    const lifted = follow(event);
    if (lifted) end(lifted.gesture);
  });
  element.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    // The system took the pointer, as some phones do when turned. What was drawn is kept.
    if (press?.id === event.pointerId) end(press.still ? null : press.gesture);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {DOMRect} before @param {DOMRect} now */
function hasMoved(before, now) {
  const shifts = [now.x - before.x, now.y - before.y, now.width - before.width, now.height - before.height];
  return shifts.some((pixels) => Math.abs(pixels) > 2);
}
