// The words around the board that every game has.

import { duration, tr } from "../text/messages.js";
import { byId, fill, update } from "./dom.js";

/** @param {string} id @param {string} text */
const say = (id, text) => update(byId(id), text, () => text);

/** @param {string} title */
export function showTitle(title) {
  const site = tr("Rail Tracks");
  document.title = title === site ? site : tr("{puzzle} · Rail Tracks", { puzzle: title });
  say("title", title);
}

/** @param {number} seconds */
export const showTime = (seconds) => say("timer", duration(Math.max(seconds, 0)));

/** @param {string} text */
export const showConnection = (text) => say("connection", text);

/** @param {string} text @param {boolean} isWarning */
export function showNotice(text, isWarning) {
  say("notice", text);
  byId("notice").className = isWarning ? "card warning" : "";
  // The board shows its coordinates while a notice names a cell or a column.
  byId("notice").classList.toggle("names-cells", isWarning || /\d/.test(text));
}

export function clearPanel() {
  fill(byId("controls"));
  for (const id of ["hint", "result", "notice", "timer"]) say(id, "");
}
