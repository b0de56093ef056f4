// Who the page plays as. A Discord player's address names them by a handle, which is no secret.
// Their pass is only in this browser's storage, under that handle. Anyone else is a guest.

import { readAddress } from "../shell/address.js";
import { load, store } from "../shell/storage.js";

/** @typedef {{ player: string, name: string, pass: string }} SignedIn */

/** The Activity logs in each time that it opens, so its pass is never stored.
 * @type {SignedIn | undefined} */
let inActivity;

/** @type {((text: string) => Promise<void>) | undefined} */
let shareInActivity;

/** @param {SignedIn} signedIn @param {(text: string) => Promise<void>} [share] */
export function holdPass(signedIn, share) {
  inActivity = signedIn;
  shareInActivity = share;
}

/** Opens Discord's own dialog, since its frame may not use the clipboard. Undefined outside it. */
export const activityShare = () => shareInActivity;

/** @param {SignedIn} signedIn */
export const storePass = ({ player, name, pass }) => store(`pass ${player}`, { player, name, pass });

/** @param {string | null} player @returns {SignedIn | null} */
export const signedInAs = (player) => (inActivity?.player === player ? inActivity : load(`pass ${player}`));

/** The same for every link of one player in one server, and null for a guest. */
export const currentPlayer = () => inActivity?.player ?? readAddress().get("player");

/** @param {string | null} player */
export const passOf = (player) => signedInAs(player)?.pass ?? null;

export const currentPass = () => passOf(currentPlayer());

export const isInActivity = () => inActivity !== undefined;

/** The random key by which the server knows the browser that first opened a link. @returns {string} */
export function browserKey() {
  if (!load("browser")) store("browser", crypto.getRandomValues(new BigUint64Array(3)).join(""));
  return /** @type {string} */ (load("browser"));
}

/** Without its key, this browser cannot sign in again by a link in its history.
 * @param {string} player */
export function signOut(player) {
  store(`pass ${player}`, null);
  store("browser", null);
}

/** The address that opens this for the same player. @param {Record<string, string>} what */
export function addressFor(what) {
  const player = currentPlayer();
  return `#${new URLSearchParams(player === null ? what : { player, ...what })}`;
}
