// Actions that the server has not answered. Each is stored apart, as `unsent GAME TAB NUMBER`, so
// that two tabs never write over each other.

import { load, store, storedNames } from "../shell/storage.js";

/** @import { Action, ActionRequest } from "../types.js" */

const PREFIX = "unsent ";

/** @param {string} key @param {ActionRequest} request */
const nameOf = (key, { tab, number }) => `${PREFIX}${key} ${tab} ${number}`;
/** A tab's name begins with the time at which it opened the game. @param {string} tab */
const openedAt = (tab) => Number.parseInt(tab, 10);

/** Rewrites what earlier releases stored: they called the action `deed`, gave it no time, and at
 * first kept a game's actions in one list. @param {string} name */
function migrate(name) {
  /** @typedef {{ deed: Action, tab: string, number: number }} Old */
  const stored = /** @type {Old | Old[] | null} */ (load(name));
  if (!Array.isArray(stored) && !stored?.deed) return;
  const key = Array.isArray(stored) ? name.slice(PREFIX.length) : keyIn(name);
  for (const { deed, tab, number } of [stored].flat()) {
    const request = { action: deed, tab, number, at: openedAt(tab) };
    store(nameOf(key, request), request);
  }
  if (Array.isArray(stored)) store(name, null);
}

/** @param {string} name */
const keyIn = (name) => name.split(" ").slice(1, -2).join(" ");

/** Everything that waits in this browser, by the key of its game, oldest first. */
export function allUnsent() {
  storedNames(PREFIX).forEach(migrate);
  /** @type {Map<string, ActionRequest[]>} */
  const found = new Map();
  for (const name of storedNames(PREFIX)) {
    const request = /** @type {ActionRequest | null} */ (load(name));
    if (request) found.set(keyIn(name), [...(found.get(keyIn(name)) ?? []), request]);
  }
  for (const requests of found.values())
    requests.sort(
      (one, other) =>
        openedAt(one.tab) - openedAt(other.tab) ||
        one.tab.localeCompare(other.tab) ||
        one.number - other.number,
    );
  return found;
}

/** @param {string} key */
export function dropUnsent(key) {
  for (const request of allUnsent().get(key) ?? []) store(nameOf(key, request), null);
}

/** One game's actions, as one tab has them. */
export class Unsent {
  #tab;
  #number = 0;

  /** Takes on what other tabs have left. If one is still open, each action still applies once.
   * @param {string} key Names the game. */
  constructor(key) {
    this.key = key;
    this.requests = allUnsent().get(key) ?? [];
    // New actions must sort last, even if the device's clock has been put back.
    const time = Math.max(Date.now(), openedAt(this.requests.at(-1)?.tab ?? "0") + 1);
    this.#tab = `${time}x${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  }

  /** @param {Action} action */
  add(action) {
    const request = { action, tab: this.#tab, number: this.#number++, at: Date.now() };
    this.requests.push(request);
    store(nameOf(this.key, request), request);
  }

  /** False once another tab has had it answered. @param {ActionRequest} request */
  isWaiting(request) {
    return load(nameOf(this.key, request)) !== null;
  }

  /** Takes the first away, and puts these in its place. @param {Action[]} instead */
  shift(instead = []) {
    const [first] = this.requests;
    if (!first) return; // The game has moved to its lasting key, and another tab took the request.
    // Two tabs may replace the same request. Both name the new ones after it, so the server applies
    // each once. The earlier time keeps them ahead of the requests that follow.
    const tab = `${openedAt(first.tab) - 1}x${first.tab.slice(-10)}n${first.number}`;
    const { clock } = first.action;
    const added = instead.map((action, number) => ({
      action: { ...action, clock },
      tab,
      number,
      at: first.at,
    }));
    this.requests.splice(0, 1, ...added);
    for (const request of added) store(nameOf(this.key, request), request);
    store(nameOf(this.key, first), null);
  }

  /** A game that was begun offline gets its lasting key when the server has opened it.
   * @param {string} key */
  movedTo(key) {
    for (const request of allUnsent().get(this.key) ?? []) store(nameOf(key, request), request);
    dropUnsent(this.key);
    return new Unsent(key);
  }
}
