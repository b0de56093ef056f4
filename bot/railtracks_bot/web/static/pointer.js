// Fingers, pens and mice, turned into strokes, taps and holds.

import { SIZE, cellAt, placeOf } from "./grid.js";

const HOLD = 450; // milliseconds
const STRIDE = 0.1; // of a cell: how finely a fast drag is followed
const SLACK = 0.12; // of a cell: a finger that rolls this far over a line has not crossed it

export function watchPointer(board, width, height, on, signal) {
  let drag = null;
  const listen = (name, handler) => board.addEventListener(name, handler, { signal });
  const pointOf = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
    return [x / SIZE, y / SIZE];
  };
  const within = ([x, y]) => [Math.min(Math.max(x, 0), width - 0.01), Math.min(Math.max(y, 0), height - 0.01)];

  function reach(point) {
    for (;;) {
      const place = placeOf(drag.cells.at(-1));
      const away = point.map((at, axis) => at - place[axis] - 0.5);
      const axis = Number(Math.abs(away[1]) > Math.abs(away[0]));
      if (Math.abs(away[axis]) <= 0.5 + SLACK) return;
      place[axis] += Math.sign(away[axis]);
      const cell = cellAt(...place);
      if (drag.cells.at(-2) === cell) drag.cells.pop();
      else drag.cells.push(cell);
      drag.still = false;
      clearTimeout(drag.timer);
    }
  }

  function follow(event) {
    const from = drag.point, to = within(pointOf(event));
    const strides = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
    for (let n = 1; n <= strides; n++) reach(from.map((at, axis) => at + ((to[axis] - at) * n) / strides));
    drag.point = to;
  }

  function end() {
    const ended = drag;
    clearTimeout(drag.timer);
    drag = null;
    on.drawing([]);
    return ended;
  }

  listen("pointerdown", (event) => {
    const point = pointOf(event), inside = within(point);
    const outside = Math.hypot(point[0] - inside[0], point[1] - inside[1]);
    if (drag || outside > 0.65) return; // a drag may begin on a station
    const cell = cellAt(...inside.map(Math.floor));
    if (event.button === 2 || event.ctrlKey) return outside || on.hold(cell);
    if (event.button) return;
    board.setPointerCapture(event.pointerId);
    drag = { id: event.pointerId, point: inside, cells: [cell], still: !outside };
    drag.timer = setTimeout(() => {
      if (!drag.still) return;
      drag.still = false; // so the release is no tap
      on.hold(cell);
    }, HOLD);
  });
  listen("pointermove", (event) => {
    if (event.pointerId !== drag?.id) return;
    const before = drag.cells.join(), finer = event.getCoalescedEvents?.();
    (finer?.length ? finer : [event]).forEach(follow);
    if (drag.cells.join() !== before) on.drawing([...drag.cells]);
  });
  listen("pointerup", (event) => {
    if (event.pointerId !== drag?.id) return;
    follow(event);
    const { cells, still } = end();
    if (cells.length > 1) on.stroke(cells);
    else if (still) on.tap(cells[0]);
  });
  listen("pointercancel", (event) => event.pointerId === drag?.id && end());
  listen("contextmenu", (event) => event.preventDefault());
}
