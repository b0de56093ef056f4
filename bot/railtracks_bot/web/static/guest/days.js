// Which day it is for a guest, and fetching its puzzles before the connection goes.

import { addDays, localDay } from "../lobby/days.js";
import { LEVELS } from "../lobby/levels.js";
import { drawable, keepView, keptUnder } from "../offline/kept.js";
import { remembered } from "../offline/remembered.js";
import { Refusal, request } from "../server/api.js";
import { choiceUnder, playedGames, saveKey } from "./saves.js";
import { guestSource } from "./source.js";

/** @import { Days, View } from "../types.js" */

const MIDNIGHT_CHECK_MS = 30_000;
const GAMES_IN_HAND = 10;

/** Today is the guest's own date, unless that has not begun anywhere. @returns {Promise<Days>} */
export async function fetchDays() {
  /** @type {Days} */
  const { first, latest } = await remembered("days", request("api/guest"));
  const [, today] = [first, localDay(), latest].sort();
  return { first, today, latest };
}

/** Keeps `days` up to date. It asks the server only once the guest's date has moved on.
 * @param {Days} days @param {() => void} onChange @param {AbortSignal} signal */
export function watchMidnight(days, onChange, signal) {
  async function check() {
    if (document.hidden || localDay() <= days.today) return;
    Object.assign(days, await fetchDays().catch(() => days));
    if (!signal.aborted) onChange();
  }
  const timer = setInterval(check, MIDNIGHT_CHECK_MS);
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** The view that is kept, which is fetched first if there is none. It starts no clock.
 * @param {string} key @returns {Promise<View>} */
export async function viewOf(key) {
  const kept = drawable(keptUnder(key));
  if (kept) return kept.view;
  const view = /** @type {View} */ (await guestSource(key, choiceUnder(key) ?? {}).look());
  if (!drawable(keptUnder(key))) keepView(view, null); // unless it has been opened meanwhile
  return view;
}

/** Today's puzzles, the games in hand and, once they are out further east, tomorrow's puzzles.
 * @param {Days} days */
export async function prefetch({ today, latest }) {
  const keysOn = (/** @type {string} */ day) =>
    day > latest ? [] : LEVELS.map((level) => saveKey(day, level));
  const inHand = playedGames().flatMap(({ key, outcome }) => (outcome ? [] : key));
  for (const key of [...keysOn(today), ...inHand.sort().slice(-GAMES_IN_HAND), ...keysOn(addDays(today, 1))])
    await viewOf(key).catch((fault) => {
      if (!(fault instanceof Refusal)) throw fault;
    });
}
