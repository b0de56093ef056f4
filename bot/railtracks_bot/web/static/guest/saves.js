// A guest's games, as the browser keeps them. A game's key is its day and level, or else a word
// such as "lesson" and a name.

import { isDay, localDay } from "../lobby/days.js";
import { progressIn } from "../lobby/levels.js";
import { dropView } from "../offline/kept.js";
import { allUnsent, dropUnsent } from "../offline/unsent.js";
import { askToKeepStorage, load, store, storedNames } from "../shell/storage.js";

/** @import { ActionRequest, Choice, View } from "../types.js" */

/**
 * A stored format. Older saves have only the first four fields.
 * @typedef {object} Save
 * @property {string} [saved] The game, as the server signed it. A link carries a result without it.
 * @property {number} version
 * @property {string | null} outcome
 * @property {string} [last] In older saves, the tab and number of the last action applied.
 * @property {[string, number][]} [applied] The number of each recent tab's last action.
 * @property {number} [seconds]
 * @property {number} [railzScore] Under today's rules, which have a par. Older saves hold a `score`.
 * @property {Record<string, number>} [helpedWith] Presses of Hint, by technique or pattern.
 * @property {boolean} [late] Finished after its day, so no part of a streak.
 * @property {Save[]} [aside] Other games under this key, from another browser or another database.
 */

/** A game finished this soon after midnight still counts for its day. */
const GRACE_MS = 2 * 3_600_000;
const TABS_KEPT = 8;

/** @param {string} day @param {string} level */
export const saveKey = (day, level) => `${day} ${level}`;

/** @param {string} key @returns {[string, string]} */
const partsOf = (key) => [key.split(" ", 1)[0], key.slice(key.indexOf(" ") + 1)];

/** @param {string} key */
export const isSaveKey = (key) => /^(lesson|practice|entered|\d{4}-\d\d-\d\d) \S/.test(key);

/** Where a practice game's puzzle is stored, since the server keeps none. @param {string} key */
export const puzzleKey = (key) => key.replace(" ", "-puzzle ");

/** The puzzle that a key names, or null if it is not a guest's key.
 * @param {string} key @returns {Choice | null} */
export function choiceUnder(key) {
  if (!isSaveKey(key)) return null;
  const [group, name] = partsOf(key);
  if (group === "lesson") return { lesson: name };
  if (group === "entered") return { puzzle: JSON.parse(name) };
  if (group === "practice")
    return { practice: name.split(" ")[0], .../** @type {Choice | null} */ (load(puzzleKey(key))) };
  return { day: group, level: name };
}

/** @param {string} key @returns {Save | null} */
export const readSave = (key) => load(key);

/** @param {Save | null} save @param {ActionRequest} request */
export const hasApplied = (save, { tab, number }) =>
  save?.last === `${tab} ${number}` || number <= (new Map(save?.applied).get(tab) ?? -1);

/** @param {string} key @param {number} at When it was finished. */
const isLate = (key, at) => localDay(at - GRACE_MS) > partsOf(key)[0];

/** The save and those set aside with it, as a plain list. @param {Save | null} save @returns {Save[]} */
export function gamesIn(save) {
  if (!save) return [];
  const { aside = [], ...own } = save;
  return [own, ...aside].filter((game) => game.version);
}

/**
 * @param {View} view @param {string | undefined} from The signed game that the view came of.
 * @param {ActionRequest} [request] The action that has just been applied.
 */
export function writeSave(view, from, request) {
  const { key, saved, version, outcome, seconds } = view;
  if (!version) return;
  const games = gamesIn(readSave(key));
  const before = games.find((game) => game.saved === from);
  const aside = games.filter((game) => game !== before);
  const others = before?.applied?.filter(([tab]) => tab !== request?.tab) ?? [];
  store(key, {
    saved,
    version,
    outcome,
    last: before?.last,
    applied: request ? [...others, [request.tab, request.number]].slice(-TABS_KEPT) : others,
    seconds,
    railzScore: view.game === "railz" && view.par !== null ? view.score : undefined,
    helpedWith: view.game === "tracks" && view.hints ? view.helpedWith : undefined,
    late: outcome && !before?.outcome ? isLate(key, request?.at ?? Date.now()) : before?.late,
    aside: aside.length ? aside : undefined,
  });
  if (outcome === "finished" && view.day) askToKeepStorage();
}

/** Lets the puzzle be begun again. The game so far still counts. @param {string} key */
export function setAside(key) {
  const aside = gamesIn(withUnsent(key, allUnsent().get(key)));
  store(key, { version: 0, outcome: null, aside });
  dropUnsent(key);
  dropView(key);
}

/** The save as it will be once the actions that wait have been sent.
 * @param {string} key @param {ActionRequest[]} [unsent] @returns {Save | null} */
export function withUnsent(key, unsent = []) {
  const save = readSave(key);
  if (!unsent.length || save?.outcome) return save;
  const started = { outcome: null, ...save, version: save?.version || 1 };
  const win = unsent.find(({ action }) => action.wins);
  if (!win) return started;
  const seconds = (win.action.clock ?? 0) / 1000;
  // The signed game does not hold this result yet, so the two are kept apart.
  const result = { version: 1, outcome: "finished", seconds, late: isLate(key, win.at) };
  return { ...started, aside: [...(save?.aside ?? []), result] };
}

/** How much a game is worth to the record. @param {Save} game */
export const worth = ({ outcome, late }) =>
  outcome === "finished" ? (late ? 2 : 3) : Number(Boolean(outcome));

/** Of the games under one key, the one that counts. @param {Save | null} save @returns {Save | undefined} */
const best = (save) => gamesIn(save).sort((one, other) => worth(other) - worth(one))[0];

/** @param {string} key */
export const resultUnder = (key) => best(withUnsent(key, allUnsent().get(key)));

/** Gives a look-up that is quick enough for a calendar, and true until the next action. */
export function progressNow() {
  const unsent = allUnsent();
  return (/** @type {string} */ day, /** @type {string} */ level) =>
    progressIn(best(withUnsent(saveKey(day, level), unsent.get(saveKey(day, level)))));
}

/** Every save, by its key, with what waits to be sent. */
export function allSaves() {
  const unsent = allUnsent();
  const keys = new Set([...storedNames(), ...unsent.keys()].filter(isSaveKey));
  return new Map([...keys].map((key) => [key, withUnsent(key, unsent.get(key))]));
}

/** Every puzzle in which a move was made. `day` is null unless it is a day's. */
export const playedGames = () =>
  [...allSaves()].flatMap(([key, save]) => {
    const [game, [day, level]] = [best(save), partsOf(key)];
    return game ? [{ ...game, key, level, day: isDay(day) ? day : null }] : [];
  });
