// A race's standings, in the result of a game that was part of it.

import { html } from "../shell/dom.js";
import { duration, moment, number, tr } from "../text/messages.js";

/** @import { View } from "../types.js" */

/** @param {NonNullable<View["race"]>} race @param {boolean} solved */
export function raceResult({ standings, others, open, closesAt, unlistedSeconds }, solved) {
  const closing = closesAt
    ? tr("The race is open until {time}.", { time: moment(Date.parse(closesAt)) })
    : tr("Entries have closed. The result comes when the last racer is in.");
  const rows = standings.map(({ place, name, seconds, isYou }) =>
    html(
      "tr",
      { class: isYou && "you" },
      [number(place), html("bdi", {}, name), duration(seconds)].map((each) => html("td", {}, each)),
    ),
  );
  return [
    unlistedSeconds !== undefined &&
      html("p", {}, tr("Your race time is {time}. Only you see it.", { time: duration(unlistedSeconds) })),
    rows.length > 0 && html("table", { class: "standings", "aria-label": tr("Standings") }, rows),
    others.map((text) => html("p", { class: "small" }, text)),
    open && html("p", { class: "small" }, closing, !solved && [" ", tr("The solution comes then.")]),
  ];
}
