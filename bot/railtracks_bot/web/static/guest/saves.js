// A guest's games, as the browser keeps them.

import { progressIn } from "../lobby/levels.js";
import { load, store, storedNames } from "../shell/storage.js";
import { isDay, localDay } from "./days.js";

/** @import { ActionRequest, View } from "../types.js" */

/**
 * A stored format. Older saves have only the first four fields.
 * @typedef {object} Save
 * @property {string} saved The game, as the server signed it.
 * @property {number} version
 * @property {string | null} outcome
 * @property {string} [last] In older saves, the tab and number of the last action applied.
 * @property {[string, number][]} [applied] The number of each recent tab's last action.
 * @property {number} [seconds]
 * @property {number} [railzScore] Under today's rules, which have a par. Older saves hold a `score`.
 * @property {Record<string, number>} [helpedWith] Presses of Hint, by technique or pattern.
 * @property {boolean} [late] Finished after its day, so no part of a streak.
 */

/** A game finished this soon after midnight still counts for its day. */
const GRACE_MS = 2 * 3_600_000;
const TABS_KEPT = 8;

/** A game that is no day's puzzle has a word for its day, such as "lesson".
 * @param {string} day @param {string} level */
export const saveKey = (day, level) => `${day} ${level}`;

/** @param {string} day @param {string} level @returns {Save | null} */
export const readSave = (day, level) => load(saveKey(day, level));

/** @param {Save | null} save @param {ActionRequest} request */
export const hasApplied = (save, { tab, number }) =>
  save?.last === `${tab} ${number}` || number <= (new Map(save?.applied).get(tab) ?? -1);

/** @param {string} day @param {string} level @param {View} view @param {ActionRequest} [action] */
export function writeSave(day, level, view, action) {
  const before = readSave(day, level);
  const others = before?.applied?.filter(([tab]) => tab !== action?.tab) ?? [];
  const { saved, version, outcome, seconds } = view;
  const justEnded = outcome && !before?.outcome;
  store(saveKey(day, level), {
    saved,
    version,
    outcome,
    last: before?.last,
    applied: action ? [...others, [action.tab, action.number]].slice(-TABS_KEPT) : others,
    seconds,
    railzScore: view.game === "railz" && view.par !== null ? view.score : undefined,
    helpedWith: view.game === "tracks" && view.hints ? view.helpedWith : undefined,
    late: justEnded ? localDay(Date.now() - GRACE_MS) > day : before?.late,
  });
}

/** @param {string} day @param {string} level */
export const progressOf = (day, level) => progressIn(readSave(day, level));

/** Every game in which a move was made. @returns {Save[]} */
export const playedGames = () =>
  storedNames()
    .map((name) => /** @type {Save} */ (load(name)))
    .filter((save) => save?.version);

export function finishedGames() {
  return storedNames().flatMap((name) => {
    const [day, level] = name.split(" ");
    const save = isDay(day) ? readSave(day, level) : null;
    return save?.outcome === "finished" ? [{ ...save, day, level }] : [];
  });
}
