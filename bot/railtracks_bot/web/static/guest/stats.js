// A guest's record, worked out from the games that the browser keeps.

import { addressOfNew } from "../lobby/choices.js";
import { LEVELS, levelName, RAILZ } from "../lobby/levels.js";
import { topics } from "../server/words.js";
import { link } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { html } from "../shell/dom.js";
import { duration, number, tr, trc, trn } from "../text/messages.js";
import { addDays } from "./days.js";
import { finishedGames, playedGames } from "./saves.js";

const NONE = "–";

const solvedPuzzles = () => finishedGames().filter((game) => game.level !== RAILZ);

/** Days in a row with a puzzle solved on its own day. A streak lasts until today is missed.
 * @param {string} today */
export function streaks(today) {
  const days = new Set(solvedPuzzles().flatMap((game) => (game.late ? [] : game.day)));
  /** The length of the run that ends on each day. @type {Map<string, number>} */
  const runs = new Map();
  for (const day of [...days].sort()) runs.set(day, (runs.get(addDays(day, -1)) ?? 0) + 1);
  return {
    current: runs.get(today) ?? runs.get(addDays(today, -1)) ?? 0,
    best: Math.max(0, ...runs.values()),
  };
}

/** @param {string} today */
export function openStats(today) {
  const { current, best } = streaks(today);
  /** @param {string} label @param {number} value */
  const figure = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, number(value)));
  const titles = [tr("Level"), trc("how many", "Solved"), trc("time", "Best"), trc("time", "Typical")];
  const scores = finishedGames().flatMap((game) => game.railzScore ?? []);
  openDialog(
    tr("Your stats"),
    html(
      "dl",
      { class: "figures" },
      figure(trc("how many", "Solved"), solvedPuzzles().length),
      figure(tr("Streak"), current),
      figure(tr("Best streak"), best),
    ),
    html(
      "table",
      { class: "numbers" },
      html(
        "tr",
        {},
        titles.map((title) => html("th", { scope: "col" }, title)),
      ),
      LEVELS.filter((level) => level !== RAILZ).map(levelRow),
    ),
    scores.length > 0 &&
      html(
        "p",
        {},
        trn(
          "Your best Railz! game scored {count} point.",
          "Your best Railz! game scored {count} points.",
          Math.max(...scores),
        ),
      ),
    practiceLinks(),
    html(
      "p",
      { class: "small" },
      tr("Solve any puzzle on its own day to keep your streak. All this is kept only in this browser."),
    ),
  );
}

function practiceLinks() {
  const games = playedGames();
  const links = Object.entries(topics).flatMap(([key, title]) => {
    const presses = games.reduce((sum, game) => sum + (game.helpedWith?.[key] ?? 0), 0);
    const used = html("span", { class: "small" }, trn("{count} hint", "{count} hints", presses));
    return presses ? link(addressOfNew("practice", key), { class: "button" }, title, " ", used) : [];
  });
  const title = html("h3", {}, tr("Practise what you needed help with"));
  return links.length > 0 && [title, html("div", { class: "row" }, links)];
}

/** @param {string} level */
function levelRow(level) {
  const games = solvedPuzzles().filter((game) => game.level === level);
  const times = games.flatMap((game) => game.seconds ?? []).sort((one, other) => one - other);
  const middle = (times.length - 1) / 2;
  const median = (times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2;
  const cells = [
    number(games.length),
    ...[times[0], median].map((time) => (times.length ? duration(time) : NONE)),
  ];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, levelName(level)),
    cells.map((text) => html("td", {}, text)),
  );
}
