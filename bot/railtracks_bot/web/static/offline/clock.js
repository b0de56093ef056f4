// A game's clock on this device. It runs while the game is on show, and each action carries its
// reading, so the time is the same whenever the action reaches the server.

import { load, store } from "../shell/storage.js";

/** @import { View } from "../types.js" */

/** What a pause between two actions can add, as LONGEST_GAP in the server's interface.py. */
const LONGEST_GAP = 300;

export class Clock {
  #seconds = 0;
  /** The reading at which it stops if no move is made. A race's clock has none. @type {number | null} */
  #pausesAt = LONGEST_GAP;
  /** When `#seconds` was true, or null while it stands still. @type {number | null} */
  #since = null;
  #name = "";

  /** @param {View} view @param {number} at When the view was sent. @param {AbortSignal} signal */
  constructor(view, at, signal) {
    this.#name = `clock ${view.key}`;
    /** @type {{ seconds: number, pausesAt: number } | null} */
    const own = view.pausesAt === null ? null : load(this.#name);
    const { seconds, pausesAt } = own && own.seconds >= view.seconds ? own : view;
    this.#set(seconds, pausesAt, pausesAt === null ? at : Date.now());
    const restart = () => this.#set(this.seconds, this.#pausesAt);
    document.addEventListener("visibilitychange", restart, { signal });
    addEventListener("pagehide", restart, { signal });
    signal.addEventListener("abort", restart);
  }

  get seconds() {
    const since = this.#since === null ? 0 : Math.max(Date.now() - this.#since, 0) / 1000;
    return Math.min(this.#seconds + since, this.#pausesAt ?? Infinity);
  }

  /** Notes an action, and gives the reading in milliseconds. */
  act() {
    const { seconds } = this;
    this.#set(seconds, this.#pausesAt === null ? null : seconds + LONGEST_GAP);
    return Math.round(seconds * 1000);
  }

  /** The server's clock is the one that counts for a Discord player. For a guest it knows only of
   * moves, which another tab may have made. @param {View} view */
  follow(view) {
    this.#name = `clock ${view.key}`;
    if (view.id || view.seconds > this.seconds) this.#set(view.seconds, view.pausesAt);
  }

  /** @param {number} seconds @param {number | null} pausesAt */
  #set(seconds, pausesAt, since = Date.now()) {
    [this.#seconds, this.#pausesAt] = [seconds, pausesAt];
    this.#since = document.hidden && pausesAt !== null ? null : since;
    store(this.#name, { seconds, pausesAt });
  }
}
