// A race's standings, in the result of a game that was part of it.

import { html } from "../shell/dom.js";
import { duration, number, tr } from "../text/messages.js";

/** @import { View } from "../types.js" */

/** @param {NonNullable<View["race"]>} race @param {boolean} solved */
export function raceResult({ standings, others, open }, solved) {
  const stillOpen = solved
    ? tr("The race is still open.")
    : tr("The race is still open. The solution comes when it closes.");
  const rows = standings.map(({ place, name, seconds, isYou }) =>
    html(
      "tr",
      { class: isYou && "you" },
      [number(place), html("bdi", {}, name), duration(seconds)].map((each) => html("td", {}, each)),
    ),
  );
  return [
    rows.length > 0 && html("table", { class: "standings", "aria-label": tr("Standings") }, rows),
    others.map((text) => html("p", { class: "small" }, text)),
    open && html("p", { class: "small" }, stillOpen),
  ];
}
