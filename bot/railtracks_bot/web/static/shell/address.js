// The address after the #, which says what is open. The page itself is loaded only once.

import { html } from "./dom.js";

/** @import { Attributes, Child } from "../types.js" */

/** A link at the end of a sentence often comes with the full stop or the bracket. @param {string} text */
const parametersIn = (text) => new URLSearchParams(text.slice(1).replace(/[.,;:!?)]+$/, ""));

export const readAddress = () => parametersIn(location.hash);

/** A shared link names its puzzle before the #, where the server can see it and give a preview. */
export function takeSharedAddress() {
  const shared = [...parametersIn(location.search)].filter(([name]) =>
    ["code", "level", "day"].includes(name),
  );
  if (shared.length && !location.hash) history.replaceState(null, "", `./#${new URLSearchParams(shared)}`);
}

let home = new URL("./", location.href).href;

/** The front page or, inside Discord, the Activity's own link. */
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
