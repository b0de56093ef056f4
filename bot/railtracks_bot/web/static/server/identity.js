// Who the player is. A Discord player has a pass, and anyone else is a guest. Nothing else in the
// page knows where the pass comes from.

import { readAddress } from "../shell/address.js";

export const currentPass = () => readAddress().get("pass");

/** The address that opens this for the same player. @param {Record<string, string>} what */
export function addressFor(what) {
  const pass = currentPass();
  return `#${new URLSearchParams(pass === null ? what : { pass, ...what })}`;
}
