// Days, written as "2026-03-15", which sorts as text. Months are written as "2026-03".

import { request } from "../server/api.js";

const DAY_MS = 86_400_000;

/**
 * @typedef {object} Days
 * @property {string} first The start of the archive.
 * @property {string} today The guest's own date, unless the server has not reached it.
 * @property {string} latest The last that the server will open, as a friend further east may share.
 */

/** @param {number} time */
const utcDay = (time) => new Date(time).toISOString().slice(0, 10);

/** The date where the guest is. */
export const localDay = (time = Date.now()) => utcDay(time - new Date(time).getTimezoneOffset() * 60_000);

/** @param {string} day @param {number} count */
export const addDays = (day, count) => utcDay(Date.parse(day) + count * DAY_MS);

/** @param {string} day */
export const monthOf = (day) => day.slice(0, 7);

/** Some browsers read 31 February as 3 March, so it must also come back unchanged.
 * @param {string} text */
export const isDay = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** @param {string} month */
export function daysIn(month) {
  const days = Array.from({ length: 31 }, (_, n) => addDays(`${month}-01`, n));
  return days.filter((day) => monthOf(day) === month);
}

/** @returns {Promise<Days>} */
export async function fetchDays() {
  /** @type {{ first: string, today: string, latest?: string }} */
  const { first, today, latest = today } = await request("api/guest");
  const [, between] = [first, localDay(), latest].sort();
  return { first, today: between, latest };
}
