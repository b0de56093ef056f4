// The last view of each recent game, so that it opens at once, and with no network.

import { load, store, storedNames } from "../shell/storage.js";
import { allUnsent } from "./unsent.js";

/** @import { View } from "../types.js" */

/**
 * @typedef {object} Kept
 * @property {number} format
 * @property {string | null} player The handle of the Discord player whose game it is.
 * @property {number} at When the server sent it.
 * @property {View} view
 */

/** Raise this when the page can no longer draw a view that an earlier page kept. */
const FORMAT = 1;
const PREFIX = "view ";
const MOST = 60;

/** @param {View} view @param {string | null} player */
export function keepView(view, player) {
  const { saved, refused, stale, cause, shared, race, ...rest } = view;
  // Neither a solution that was shown nor another person's name is left in the browser.
  const bare = {
    ...rest,
    line: null,
    lost: undefined,
    credits: undefined,
    shared: shared && { ...shared, others: [] },
    race: race && { ...race, standings: [], others: [] },
    ...((shared || view.outcome) && { notice: "" }),
    ...(view.outcome && { history: { done: [], undone: [], pencil: null, pencilMoves: 0 } }),
  };
  store(PREFIX + view.key, { format: FORMAT, player, at: Date.now(), view: bare });
}

/** Of any format, so only the view's key, id, day and level can be relied on.
 * @param {string} key @returns {Kept | null} */
export const keptUnder = (key) => load(PREFIX + key);

/** @param {Kept | null | undefined} kept */
export const drawable = (kept) => (kept?.format === FORMAT ? kept : null);

/** The newest first. @returns {Kept[]} */
const allKept = () =>
  storedNames(PREFIX)
    .flatMap((name) => /** @type {Kept | null} */ (load(name)) ?? [])
    .sort((one, other) => other.at - one.at);

/** @param {string | null} player */
export const keptFor = (player) => allKept().filter((kept) => kept.player === player);

/** @param {string} key */
export function dropView(key) {
  store(PREFIX + key, null);
  store(`clock ${key}`, null);
}

/** Actions that wait are sent by what their game's view says. @param {Kept[]} views */
function dropUnlessWaiting(views) {
  const unsent = allUnsent();
  for (const { view } of views) if (!unsent.has(view.key)) dropView(view.key);
}

export const dropOldViews = () => dropUnlessWaiting(allKept().slice(MOST));

/** For a player who can no longer play here. Their unsent actions wait for their next link.
 * @param {string} player */
export function dropCopiesOf(player) {
  dropUnlessWaiting(keptFor(player));
  for (const name of storedNames("answer ")) if (name.endsWith(` ${player}`)) store(name, null);
}
