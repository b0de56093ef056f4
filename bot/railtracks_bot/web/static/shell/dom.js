// Making and changing elements. Text goes in as text, never as markup.

import { ICONS } from "./icons.js";

/** @import { Attributes, Child } from "../types.js" */
/** @import { IconName } from "./icons.js" */

/** An element of index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Lists are flattened, and false, null and "" are left out.
 * @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name @param {Attributes} attributes @param {Child[]} children
 */
export const html = (name, attributes = {}, ...children) =>
  build(document.createElement(name), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} name @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (name, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element only if `data` differs from last time. Otherwise a screen reader would read it
 * out again, and a button in it would lose the focus.
 * @param {Element} element @param {unknown} data @param {() => Child} draw
 */
export function update(element, data, draw) {
  const key = JSON.stringify(data);
  if (filledFrom.get(element) === key) return;
  filledFrom.set(element, key);
  fill(element, draw());
}

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {Attributes} attributes @param {() => void} onClick @param {Child[]} children */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, children);
  element.addEventListener("click", () => onClick());
  return element;
}

/** @param {IconName} name @param {string} label @param {() => void} onClick */
export const iconButton = (name, label, onClick) =>
  button({ class: "plain", "aria-label": label, title: label }, onClick, icon(name));
