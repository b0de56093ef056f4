// A guest's games, as the browser keeps them.

import { load, store, storedNames } from "../shell/storage.js";
import { isDay, localDay } from "./days.js";

/** @import { View } from "../types.js" */

/**
 * A stored format. Older saves have only the first four fields.
 * @typedef {object} Save
 * @property {string} saved The game, as the server signed it.
 * @property {number} version
 * @property {string | null} outcome
 * @property {string} [last] The last action that was applied.
 * @property {number} [seconds]
 * @property {number} [score]
 * @property {boolean} [late] Finished after its day, so no part of a streak.
 */

/** @typedef {"new" | "started" | "done" | "given-up"} Progress */

/** A game finished this soon after midnight still counts for its day. */
const GRACE_MS = 2 * 3_600_000;

/** @param {string} day @param {string} level */
export const saveKey = (day, level) => `${day} ${level}`;

/** @param {string} day @param {string} level @returns {Save | null} */
export const readSave = (day, level) => load(saveKey(day, level));

/** @param {string} day @param {string} level @param {View} view @param {string} [actionId] */
export function writeSave(day, level, view, actionId) {
  const before = readSave(day, level);
  const { saved, version, outcome, seconds } = view;
  const justEnded = outcome && !before?.outcome;
  store(saveKey(day, level), {
    saved,
    version,
    outcome,
    last: actionId ?? before?.last,
    seconds,
    score: view.game === "railz" ? view.score : undefined,
    late: justEnded ? localDay(Date.now() - GRACE_MS) > day : before?.late,
  });
}

/** @param {string} day @param {string} level @returns {Progress} */
export function progressOf(day, level) {
  const save = readSave(day, level);
  if (save?.outcome) return save.outcome === "finished" ? "done" : "given-up";
  return save?.version ? "started" : "new";
}

export function finishedGames() {
  return storedNames().flatMap((name) => {
    const [day, level] = name.split(" ");
    const save = isDay(day) ? readSave(day, level) : null;
    return save?.outcome === "finished" ? [{ ...save, day, level }] : [];
  });
}
