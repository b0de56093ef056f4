// A guest's streak and stats, worked out from the games that the browser keeps.

import { addDays } from "../lobby/days.js";
import { LEVELS, RAILZ } from "../lobby/levels.js";
import { playedGames } from "./saves.js";

/** @import { Stats } from "../types.js" */

/** @param {string} today @returns {Stats} */
export function guestStats(today) {
  const games = playedGames();
  const finished = games.filter((game) => game.day && game.outcome === "finished");
  const solved = finished.filter((game) => game.level !== RAILZ && LEVELS.includes(game.level));
  const scores = finished.flatMap((game) => game.railzScore ?? []);
  /** @type {Stats} */
  const stats = {
    ...streaks(new Set(solved.flatMap((game) => (game.late ? [] : (game.day ?? [])))), today),
    seconds: {},
    hints: {},
    railzBest: scores.length ? Math.max(...scores) : null,
  };
  for (const { level, seconds } of solved)
    stats.seconds[level] = [...(stats.seconds[level] ?? []), seconds ?? null];
  for (const [topic, presses] of games.flatMap((game) => Object.entries(game.helpedWith ?? {})))
    stats.hints[topic] = (stats.hints[topic] ?? 0) + presses;
  return stats;
}

/** Days in a row with a puzzle solved on its own day. A streak lasts until today is missed.
 * @param {Set<string>} days @param {string} today */
function streaks(days, today) {
  /** The length of the run that ends on each day. @type {Map<string, number>} */
  const runs = new Map();
  for (const day of [...days].sort()) runs.set(day, (runs.get(addDays(day, -1)) ?? 0) + 1);
  return {
    streak: runs.get(today) ?? runs.get(addDays(today, -1)) ?? 0,
    bestStreak: Math.max(0, ...runs.values()),
  };
}
