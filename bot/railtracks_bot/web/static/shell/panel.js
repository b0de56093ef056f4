// The words around the board that every game has.

import { duration, tr, trn } from "../text/messages.js";
import { button, byId, fill, html, update } from "./dom.js";
import { offerInMenu } from "./menu.js";

/** @import { Child } from "../types.js" */

const LOSSES_SHOWN = 3;

/** @type {string[]} */
let losses = [];

/** @param {string} id @param {string} text */
const say = (id, text) => update(byId(id), text, () => text);

/** @param {string} title */
export function showTitle(title) {
  const site = tr("Rail Tracks");
  document.title = title === site ? site : tr("{puzzle} · Rail Tracks", { puzzle: title });
  say("title", title);
}

/** @param {number} seconds @param {number} [left] Until the race closes. */
export function showTime(seconds, left) {
  say("timer", duration(Math.max(seconds, 0)));
  say("closes", left === undefined ? "" : tr("Closes in {time}", { time: duration(Math.max(left, 0)) }));
}

/** @param {Child} content Sentences, and perhaps a button. */
export function showConnection(content) {
  const parts = /** @type {Child[]} */ (Array.isArray(content) ? content : [content]).filter(Boolean);
  update(byId("connection"), parts, () =>
    parts.map((part) => (typeof part === "string" ? html("span", {}, part) : part)),
  );
}

/** Tells a player that a partner has erased their track.
 * @param {string | undefined} text @param {(action: string) => void} answer */
export function showLostTrack(text, answer) {
  const choices = () => [
    button({}, () => answer("leave-lost"), tr("Leave it")),
    button({ class: "primary" }, () => answer("put-back"), tr("Put it back")),
  ];
  update(
    byId("lost"),
    text ?? "",
    () => text && [html("p", {}, text), html("div", { class: "row" }, choices())],
  );
}

/** @param {string} text */
export function showNotice(text, isWarning = false) {
  say("notice", text);
  byId("notice").className = isWarning ? "card warning" : "";
  // The board shows its coordinates while a notice names a cell or a column.
  byId("notice").classList.toggle("names-cells", isWarning || /\d/.test(text));
}

/** Tells of an action that was not carried out, until the player has dismissed it.
 * @param {string} text */
export function noteLoss(text) {
  if (text && !losses.includes(text)) showLosses([...losses, text]);
}

/** @param {string[]} texts */
function showLosses(texts) {
  losses = texts;
  const more = texts.length - LOSSES_SHOWN;
  const shown = texts.slice(0, LOSSES_SHOWN);
  if (more > 0) shown.push(trn("{count} more move was left out.", "{count} more moves were left out.", more));
  update(
    byId("losses"),
    shown,
    () =>
      shown.length > 0 && [
        html(
          "div",
          { class: "words" },
          shown.map((text) => html("p", {}, text)),
        ),
        button({}, () => showLosses([]), tr("OK")),
      ],
  );
}

/** @param {string} text */
export const showLesson = (text) => say("lesson", text);

/** Takes away what a game put there. */
export function clearPanel() {
  fill(byId("controls"));
  showLosses([]);
  showNotice("");
  for (const id of ["hint", "lesson", "result", "timer", "closes", "lost"]) say(id, "");
}

/** Takes away what a lobby put there. */
export function clearLobby() {
  byId("levels").hidden = true;
  fill(byId("date"));
  fill(byId("lobby-buttons"));
  say("news", "");
  offerInMenu("lobby", []);
}
