// The calendar of past puzzles, with what is done or half done.

import { link, navigate } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { fill, html, iconButton } from "../shell/dom.js";
import { allOf, date, firstWeekday, tr, trc } from "../text/messages.js";
import { addDays, daysIn, monthOf } from "./days.js";
import { addressOf, LEVELS, progressInWords, progressMark } from "./levels.js";

/** @import { Progress } from "./levels.js" */
/** @typedef {{ first: string, today: string }} Days */
/** @typedef {(day: string, level: string) => Progress} ProgressOf */

const A_SUNDAY = "2026-01-04";

/** @param {Days} days @param {string} current The day on show. @param {string} level
 * @param {(month: string) => Promise<ProgressOf>} progressIn */
export function openArchive(days, current, level, progressIn) {
  const { first, today } = days;
  let month = monthOf(current);
  const title = html("h3", { "aria-live": "polite" });
  const calendar = html("div", { class: "calendar" });
  const back = iconButton("back", tr("Previous month"), () => show(monthOf(addDays(`${month}-01`, -1))));
  const forward = iconButton("forward", tr("Next month"), () => show(monthOf(addDays(`${month}-01`, 31))));

  /** Without a connection, a player's days are shown unmarked. @param {string} chosen */
  function show(chosen) {
    month = chosen;
    draw(() => "new");
    progressIn(chosen).then(
      (progressOf) => chosen === month && draw(progressOf),
      () => {},
    );
  }

  /** @param {ProgressOf} progressOf */
  function draw(progressOf) {
    back.disabled = month <= monthOf(first);
    forward.disabled = month >= monthOf(today);
    const start = firstWeekday();
    const blanks = (new Date(`${month}-01`).getUTCDay() - start + 7) % 7;
    const weekday = (/** @type {number} */ n) => date(addDays(A_SUNDAY, start + n), { weekday: "narrow" });
    fill(title, date(`${month}-01`, { month: "long", year: "numeric" }));
    fill(
      calendar,
      Array.from({ length: 7 }, (_, n) =>
        html("span", { class: "weekday", "aria-hidden": "true" }, weekday(n)),
      ),
      Array.from({ length: blanks }, () => html("span")),
      daysIn(month).map((day) => dayLink(day, days, day === current, level, progressOf)),
    );
  }

  show(month);
  openDialog(
    tr("Archive"),
    html("div", { class: "month" }, back, title, forward),
    calendar,
    html(
      "p",
      { class: "legend small" },
      html("span", {}, progressMark("done"), trc("legend", "Done")),
      html("span", {}, progressMark("started"), trc("legend", "Started")),
      link(addressOf(level, today, today), {}, tr("Today")),
    ),
    dayForm(days, level),
  );
}

/** @param {string} day @param {Days} days @param {boolean} isCurrent @param {string} level
 * @param {ProgressOf} progressOf */
function dayLink(day, { first, today }, isCurrent, level, progressOf) {
  const number = date(day, { day: "numeric" });
  if (day < first || day > today) return html("a", { role: "link", "aria-disabled": "true" }, number);
  const progress = LEVELS.map((each) => progressOf(day, each));
  const played = LEVELS.flatMap((each, n) =>
    progress[n] === "new" ? [] : progressInWords(each, progress[n]),
  );
  const label = played.length
    ? tr("{day}: {progress}", { day: date(day), progress: allOf(played) })
    : date(day);
  // A half-done game is most likely why that day was chosen.
  const opens = LEVELS[progress.indexOf("started")] ?? level;
  return link(
    addressOf(opens, day, today),
    { class: day === today && "today", "aria-label": label, "aria-current": isCurrent && "page" },
    number,
    html("span", { class: "marks" }, played.length > 0 && progress.map(progressMark)),
  );
}

/** It waits to be submitted, because half a typed date is often a date too.
 * @param {Days} days @param {string} level */
function dayForm({ first, today }, level) {
  const input = html("input", { id: "day", type: "date", required: true, min: first, max: today });
  const label = html("label", { for: "day", class: "small" }, tr("Another day"));
  const form = html(
    "form",
    { class: "day-form" },
    label,
    input,
    html("button", {}, trc("a day's puzzle", "Open")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    navigate(addressOf(level, input.value, today));
  });
  return form;
}
