// The train that runs the finished line.

import { group, path, svg } from "./art.js";
import { OPPOSITE, STEPS, centreOf, sideTowards } from "./grid.js";

const SPEED = 0.6; // units a millisecond
const COUPLING = 72;

function course(line, [[, start], [, end]]) {
  const sides = [OPPOSITE[start], ...line.slice(1).map((cell, n) => sideTowards(line[n], cell)), end];
  const edge = (cell, side) => centreOf(cell).map((at, axis) => at + 50 * STEPS[side][axis]);
  const parts = line.map((cell, n) => {
    const [[x1, y1], [x2, y2]] = [STEPS[sides[n]], STEPS[sides[n + 1]]];
    const turn = x1 * y2 - y1 * x2;
    return (turn ? `A50 50 0 0 ${Number(turn > 0)} ` : "L") + edge(cell, sides[n + 1]);
  });
  return `M${edge(line[0], start)}${parts.join("")}`;
}

const box = (kind, x, width, height, rx) => svg("rect", { class: kind, x, y: -height / 2, width, height, rx });
const engine = () => group("", box("engine", -33, 68, 44, 16), box("funnel", -33, 24, 48, 5),
  svg("circle", { class: "funnel", cx: 18, r: 9 }), svg("circle", { class: "roof", cx: 0, r: 6 }));
const carriage = () => group("", box("carriage", -32, 64, 42, 8), box("roof", -22, 44, 8, 4));

/** It stops at B. With `moving` false, or where motion is unwelcome, it is there already. */
export function runTrain(layer, line, stations, moving) {
  const rails = path("", course(line, stations));
  const vehicles = [engine(), carriage(), carriage()];
  layer.replaceChildren(group("train", rails, vehicles));
  const last = rails.getTotalLength() - 40;
  const show = (front) => vehicles.forEach((vehicle, n) => {
    const along = front - n * COUPLING;
    const [back, ahead] = [-16, 16].map((reach) => rails.getPointAtLength(Math.max(along + reach, 0)));
    const angle = (Math.atan2(ahead.y - back.y, ahead.x - back.x) * 180) / Math.PI;
    const at = `${(back.x + ahead.x) / 2} ${(back.y + ahead.y) / 2}`;
    vehicle.setAttribute("transform", `translate(${at}) rotate(${angle})`);
    vehicle.setAttribute("opacity", Math.min(Math.max(along / 30, 0), 1));
  });
  if (!moving || matchMedia("(prefers-reduced-motion: reduce)").matches) return show(last);
  const began = performance.now();
  const frame = () => {
    const front = Math.min((performance.now() - began) * SPEED, last);
    show(front);
    if (front < last && rails.isConnected) requestAnimationFrame(frame);
  };
  frame();
}
