// The how-to-play page's example, and its way back.

import { group } from "./art.js";
import { joinsAlong } from "./grid.js";
import { picture, viewBox } from "./picture.js";
import { Position } from "./position.js";
import "./theme.js";

const solved = new Position({
  puzzle: { cols: [2, 1, 3, 1], rows: [1, 3, 1, 2], a: ["A1", "left"], b: ["D4", "down"], fixed: { C2: "DL" } },
  joins: joinsAlong(["A1", "A2", "B2", "C2", "C3", "C4", "D4"]),
});
const example = document.getElementById("example");
example.setAttribute("viewBox", viewBox(solved));
example.append(group("", picture(solved)));

// Going back keeps the game's link, which this page is never told.
document.getElementById("back").onclick = (event) => {
  if (history.length < 2) return;
  event.preventDefault();
  history.back();
};
