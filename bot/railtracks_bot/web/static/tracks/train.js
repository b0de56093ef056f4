// The train that runs the finished line.

import { COUPLING, TRAIN } from "../board/artwork.js";
import { centreOf, moved, OPPOSITE, STEPS, sideTowards } from "../board/grid.js";
import { drawing, group, path } from "../board/shapes.js";
import { fill } from "../shell/dom.js";

/** @import { Cell } from "../types.js" */
/** @import { Position } from "./position.js" */

const UNITS_PER_MS = 0.7;

/** @param {Cell[]} line @param {Position} position */
function course(line, { stations: [start, end] }) {
  const headings = [
    OPPOSITE[start.side],
    ...line.slice(1).map((cell, n) => sideTowards(line[n], cell)),
    end.side,
  ];
  const parts = line.map((cell, n) => {
    const [x1, y1] = STEPS[headings[n]];
    const [x2, y2] = STEPS[headings[n + 1]];
    const turn = x1 * y2 - y1 * x2;
    return (turn ? `A50 50 0 0 ${Number(turn > 0)} ` : "L") + moved(centreOf(cell), headings[n + 1], 50);
  });
  return `M${moved(centreOf(line[0]), start.side, 50)}${parts.join("")}`;
}

/** It stops at B. With `moving` false, or where motion is unwelcome, it is there already.
 * @param {Element} layer @param {Cell[]} line @param {Position} position @param {boolean} moving */
export function runTrain(layer, line, position, moving) {
  const rails = path("", course(line, position));
  const vehicles = TRAIN.map((vehicle) => group("", drawing(vehicle)));
  fill(layer, group("train", rails, [...vehicles].reverse()));
  const length = rails.getTotalLength() - 40;

  /** @param {number} front How far along the engine is. */
  function place(front) {
    for (const [n, vehicle] of vehicles.entries()) {
      const along = front - n * COUPLING;
      const [back, ahead] = [-16, 16].map((reach) => rails.getPointAtLength(Math.max(along + reach, 0)));
      const angle = (Math.atan2(ahead.y - back.y, ahead.x - back.x) * 180) / Math.PI;
      vehicle.setAttribute(
        "transform",
        `translate(${(back.x + ahead.x) / 2} ${(back.y + ahead.y) / 2}) rotate(${angle})`,
      );
      vehicle.setAttribute("opacity", String(Math.min(Math.max(along / 30, 0), 1)));
    }
  }

  if (!moving || matchMedia("(prefers-reduced-motion: reduce)").matches) return place(length);
  const began = performance.now();
  const frame = () => {
    const done = Math.min(((performance.now() - began) * UNITS_PER_MS) / length, 1);
    place((length * (1 - Math.cos(done * Math.PI))) / 2); // it pulls away and brakes gently
    if (done < 1 && rails.isConnected) requestAnimationFrame(frame);
  };
  frame();
}
