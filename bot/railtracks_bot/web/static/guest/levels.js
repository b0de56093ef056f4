// The puzzles that each day has, their addresses, and the mark that shows how far along one is.

import { html } from "../shell/dom.js";
import { tr, trc } from "../text/messages.js";

/** @import { Progress } from "./saves.js" */

export const RAILZ = "railz";

/** @type {Record<string, () => string>} */
const NAMES = {
  easy: () => trc("level", "Easy"),
  medium: () => trc("level", "Medium"),
  hard: () => trc("level", "Hard"),
  expert: () => trc("level", "Expert"),
  [RAILZ]: () => tr("Railz!"),
};

export const LEVELS = Object.keys(NAMES);

/** @param {string} level */
export const levelName = (level) => NAMES[level]();

/** Today's has no date in it, so that a bookmark always opens a new puzzle.
 * @param {string} level @param {string} day @param {string} [today] */
export const addressOf = (level, day, today) =>
  `#${new URLSearchParams(day === today ? { level } : { level, day })}`;

/** @param {Progress} progress */
export const progressMark = (progress) => html("span", { class: `progress ${progress}` });

/** @param {string} level @param {Progress} progress */
export function progressInWords(level, progress) {
  const values = { level: levelName(level) };
  if (progress === "done") return tr("{level} done", values);
  if (progress === "started") return tr("{level} started", values);
  return progress === "given-up" ? tr("{level} given up", values) : values.level;
}
