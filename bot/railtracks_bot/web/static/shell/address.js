// The address after the #, which says what is open. The page itself is loaded only once.

import { html } from "./dom.js";

/** @import { Attributes, Child } from "../types.js" */

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

let home = new URL("./", location.href).href;

/** Where someone who is sent a result can play. */
export const homeAddress = () => home;

/** @param {string} address */
export function useHomeAddress(address) {
  home = address;
}

/** @param {() => void} handler */
export const onNavigate = (handler) => addEventListener("popstate", handler);

/** Opens it even if it is the present address, which after midnight names a new puzzle.
 * @param {string} address */
export function navigate(address) {
  history[address === location.hash ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} address @param {Attributes} attributes @param {Child[]} children */
export function link(address, attributes, ...children) {
  const element = html("a", { href: address, ...attributes }, children);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new tab or window
    event.preventDefault();
    navigate(address);
  });
  return element;
}
