// Who the player is. A Discord player has a pass, and anyone else is a guest. Nothing else in the
// page knows where the pass comes from.

import { readAddress } from "../shell/address.js";

/** A link's pass is in the address. The Activity's is only ever here. @type {string | undefined} */
let held;

/** @param {string} pass */
export function holdPass(pass) {
  held = pass;
}

export const currentPass = () => held ?? readAddress().get("pass");

/** The address that opens this for the same player. @param {Record<string, string>} what */
export function addressFor(what) {
  const pass = held ? null : currentPass();
  return `#${new URLSearchParams(pass === null ? what : { pass, ...what })}`;
}
