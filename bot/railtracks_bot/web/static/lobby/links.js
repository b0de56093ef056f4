// The addresses that can be given to a friend. None names a player.

import { isInActivity } from "../server/identity.js";
import { site } from "../server/words.js";
import { homeAddress } from "../shell/address.js";

/** @import { View } from "../types.js" */

/** The blank puzzle, if it is one that anyone may be sent. @param {View} view */
export const puzzleAddress = ({ code }) =>
  code && site.guests && !isInActivity() ? `${homeAddress()}?code=${code}` : "";

/** Where someone who is sent this game's result can play, or nothing if there is no such place.
 * @param {View} view */
export function resultAddress(view) {
  const { id, level, day } = view;
  if (isInActivity()) return homeAddress();
  if (!site.guests) return "";
  // A Discord player's dailies are not the guests', so their friends get the front page.
  if (day && !id) return `${homeAddress()}?${new URLSearchParams({ level, day })}`;
  return puzzleAddress(view) || homeAddress();
}
