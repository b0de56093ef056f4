// Actions wait here, in storage, until the server has answered them. They go one at a time, each
// under a number, so a dropped connection or a reload loses none and repeats none.

import { load, store } from "../shell/storage.js";
import { Refusal } from "./api.js";

/** @import { Action, ActionRequest, Source, View } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} change The view or the pending actions have changed.
 * @property {(up: boolean) => void} connection
 * @property {(message: string) => void} end The server will not open this game again.
 */

const POLL_MS = 2000;
const LONGEST_RETRY_MS = 5000;

export class Outbox {
  /** The server's last answer. @type {View | null} */
  view = null;
  receivedAt = 0;
  /** @type {ActionRequest[]} */
  #queue = [];
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("x");
  #sent = 0;
  #wake = () => {};
  #source;
  #signal;
  #on;

  /** @param {Source} source @param {AbortSignal} signal @param {Listener} on */
  constructor(source, signal, on) {
    this.#source = source;
    this.#signal = signal;
    this.#on = on;
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#run();
  }

  get pending() {
    return this.#queue.map((request) => request.deed);
  }

  /** @param {Action} action */
  send(action) {
    this.#setQueue([...this.#queue, { deed: action, tab: this.#tab, number: this.#sent++ }]);
    this.#on.change();
    this.#wake();
  }

  /** @param {ActionRequest[]} queue */
  #setQueue(queue) {
    this.#queue = queue;
    store(`unsent ${this.view?.key}`, queue.length ? queue : null);
  }

  async #run() {
    let failures = 0;
    while (!this.#signal.aborted) {
      try {
        await this.#exchange();
        failures = 0;
      } catch (fault) {
        if (fault instanceof Refusal && !this.#signal.aborted) return this.#on.end(fault.message);
        failures++;
      }
      if (this.#signal.aborted) return;
      this.#on.connection(!failures);
      if (failures) await this.#sleep(Math.min(250 * 2 ** failures, LONGEST_RETRY_MS));
      else if (!this.#queue.length) await this.#sleep(POLL_MS);
    }
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  #sleep(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  async #exchange() {
    const request = this.#queue.at(0);
    const first = !this.view;
    if (!request && !first && document.hidden) return;
    const view = await (request ? this.#deliver(request) : this.#source.look(this.view?.version));
    if (!view || this.#signal.aborted) return;
    this.view = view;
    this.receivedAt = Date.now();
    if (first) this.#queue = load(`unsent ${view.key}`) ?? [];
    if (request) this.#setQueue(this.#queue.slice(1));
    this.#on.change();
  }

  /** @param {ActionRequest} request */
  async #deliver(request) {
    try {
      return await this.#source.send(request);
    } catch (fault) {
      // One that can never be taken must not hold up the rest.
      if (!(fault instanceof Refusal && [400, 413].includes(fault.status))) throw fault;
      const view = await this.#source.look();
      return view && { ...view, refused: fault.message };
    }
  }
}
