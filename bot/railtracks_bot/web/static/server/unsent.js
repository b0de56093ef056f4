// One game's unanswered actions. Each is stored apart, so that two tabs never write over each other.

import { load, store, storedNames } from "../shell/storage.js";

/** @import { Action, ActionRequest } from "../types.js" */

export class Unsent {
  /** @type {ActionRequest[]} */
  requests;
  /** It begins with the time, so that earlier tabs sort first. */
  #tab = `${Date.now()}x${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  #number = 0;
  #key;

  /** Takes on what other tabs have left. If one is still open, each action still applies once.
   * @param {string} key Names the game. */
  constructor(key) {
    this.#key = `unsent ${key}`;
    // The first release kept them in one list.
    for (const request of /** @type {ActionRequest[]} */ (load(this.#key) ?? []))
      store(this.#nameOf(request), request);
    store(this.#key, null);
    this.requests = storedNames()
      .filter((name) => name.startsWith(`${this.#key} `))
      .flatMap((name) => /** @type {ActionRequest | null} */ (load(name)) ?? [])
      .sort((one, other) => one.tab.localeCompare(other.tab) || one.number - other.number);
  }

  /** @param {Action} deed */
  add(deed) {
    const request = { deed, tab: this.#tab, number: this.#number++ };
    this.requests.push(request);
    store(this.#nameOf(request), request);
  }

  /** False once another tab has had it answered. @param {ActionRequest} request */
  isWaiting(request) {
    return load(this.#nameOf(request)) !== null;
  }

  /** Takes the first away, and puts these in its place. @param {Action[]} instead */
  shift(instead = []) {
    // The server takes only rising numbers, so all that follow a replacement need new ones.
    const taken = this.requests.splice(0, instead.length ? this.requests.length : 1);
    const rest = taken.slice(1).filter((request) => this.isWaiting(request));
    for (const deed of [...instead, ...rest.map((request) => request.deed)]) this.add(deed);
    for (const request of taken) store(this.#nameOf(request), null);
  }

  /** @param {ActionRequest} request */
  #nameOf({ tab, number }) {
    return `${this.#key} ${tab} ${number}`;
  }
}
