// A guest's or a player's stats.

import { topics } from "../server/words.js";
import { link } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { html } from "../shell/dom.js";
import { duration, number, tr, trc, trn } from "../text/messages.js";
import { addressOfNew } from "./choices.js";
import { levelName, TRACKS_LEVELS } from "./levels.js";

/** @import { Child, Stats } from "../types.js" */

const NONE = "–";

/** @param {Stats} stats @param {Child[]} footer */
export function openStats({ streak, bestStreak, seconds, hints, railzBest, gains = [] }, ...footer) {
  /** @param {string} label @param {number} value */
  const figure = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, number(value)));
  const titles = [tr("Level"), trc("how many", "Solved"), trc("time", "Best"), trc("time", "Typical")];
  openDialog(
    tr("Your stats"),
    html(
      "dl",
      { class: "figures" },
      figure(trc("how many", "Solved"), Object.values(seconds).flat().length),
      figure(tr("Streak"), streak),
      figure(tr("Best streak"), bestStreak),
    ),
    html(
      "table",
      { class: "numbers" },
      html(
        "tr",
        {},
        titles.map((title) => html("th", { scope: "col" }, title)),
      ),
      TRACKS_LEVELS.map((level) => levelRow(level, seconds[level] ?? [])),
    ),
    railzBest !== null &&
      html(
        "p",
        {},
        trn(
          "Your best Railz! game scored {count} point.",
          "Your best Railz! game scored {count} points.",
          railzBest,
        ),
      ),
    gains.map((sentence) => html("p", {}, sentence)),
    practiceLinks(hints),
    footer,
  );
}

/** @param {Stats["hints"]} hints */
function practiceLinks(hints) {
  const links = Object.entries(topics).flatMap(([key, title]) => {
    if (!hints[key]) return [];
    const used = html("span", { class: "small" }, trn("{count} hint", "{count} hints", hints[key]));
    return link(addressOfNew("practice", key), { class: "button" }, title, " ", used);
  });
  const title = html("h3", {}, tr("Practise what you needed help with"));
  return links.length > 0 && [title, html("div", { class: "row" }, links)];
}

/** @param {string} level @param {(number | null)[]} solves */
function levelRow(level, solves) {
  const times = solves.flatMap((time) => time ?? []).sort((one, other) => one - other);
  const middle = (times.length - 1) / 2;
  const median = (times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2;
  const cells = [
    number(solves.length),
    ...[times[0], median].map((time) => (times.length ? duration(time) : NONE)),
  ];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, levelName(level)),
    cells.map((text) => html("td", {}, text)),
  );
}
