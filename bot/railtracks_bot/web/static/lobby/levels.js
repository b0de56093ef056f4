// The puzzles that each day has, their addresses, and the tabs that show how far along each is.

import { addressFor } from "../server/identity.js";
import { link } from "../shell/address.js";
import { byId, html, update } from "../shell/dom.js";
import { tr, trc } from "../text/messages.js";

/** @typedef {"new" | "started" | "done" | "given-up"} Progress */

export const RAILZ = "railz";
export const EXPRESS = "express";

/** @type {Record<string, () => string>} */
const NAMES = {
  easy: () => trc("level", "Easy"),
  medium: () => trc("level", "Medium"),
  hard: () => trc("level", "Hard"),
  expert: () => trc("level", "Expert"),
  [RAILZ]: () => tr("Railz!"),
};

export const LEVELS = Object.keys(NAMES);
export const TRACKS_LEVELS = LEVELS.filter((level) => level !== RAILZ);

/** @param {string} level */
export const levelName = (level) => NAMES[level]();

/** Today's has no date in it, so that a bookmark always opens a new puzzle.
 * @param {string} level @param {string} day @param {string} [today] */
export const addressOf = (level, day, today) => addressFor(day === today ? { level } : { level, day });

/** @param {Progress} progress */
export const progressMark = (progress) => html("span", { class: `progress ${progress}` });

/** @param {string} level @param {Progress} progress */
export function progressInWords(level, progress) {
  const values = { level: levelName(level) };
  if (progress === "done") return tr("{level} done", values);
  if (progress === "started") return tr("{level} started", values);
  return progress === "given-up" ? tr("{level} given up", values) : values.level;
}

/** @param {{ version: number, outcome: string | null } | null} [game] @returns {Progress} */
export function progressIn(game) {
  if (game?.outcome) return game.outcome === "finished" ? "done" : "given-up";
  return game?.version ? "started" : "new";
}

/** @param {string | null} current @param {string} day @param {string} today
 * @param {(day: string, level: string) => Progress} progressOf */
export function showLevels(current, day, today, progressOf) {
  const nav = byId("levels");
  const progress = LEVELS.map((level) => progressOf(day, level));
  nav.hidden = false;
  nav.setAttribute("aria-label", tr("Puzzles"));
  update(nav, [current, day, today, progress], () =>
    LEVELS.map((level, n) =>
      link(
        addressOf(level, day, today),
        {
          class: level === RAILZ && "other-game",
          "aria-current": level === current && "page",
          "aria-label": progressInWords(level, progress[n]),
        },
        levelName(level),
        progress[n] !== "new" && progressMark(progress[n]),
      ),
    ),
  );
}
