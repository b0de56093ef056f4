// Days, written as "2026-03-15", which sorts as text. Months are written as "2026-03".

import { byId, fill } from "../shell/dom.js";
import { date } from "../text/messages.js";

const DAY_MS = 86_400_000;

/** @param {number} time */
const utcDay = (time) => new Date(time).toISOString().slice(0, 10);

/** The date where this device is. */
export const localDay = (time = Date.now()) => utcDay(time - new Date(time).getTimezoneOffset() * 60_000);

/** @param {string} day @param {number} count */
export const addDays = (day, count) => utcDay(Date.parse(day) + count * DAY_MS);

/** @param {string} day */
export const monthOf = (day) => day.slice(0, 7);

/** @param {string} day */
export const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

/** Some browsers read 31 February as 3 March, so it must also come back unchanged.
 * @param {string} text */
export const isDay = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** @param {string} month */
export function daysIn(month) {
  const days = Array.from({ length: 31 }, (_, n) => addDays(`${month}-01`, n));
  return days.filter((day) => monthOf(day) === month);
}

/** Under the title. @param {string} day @param {string} today */
export function showDate(day, today) {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  fill(byId("date"), date(day, { weekday: "short", day: "numeric", month: "short", year }));
}
