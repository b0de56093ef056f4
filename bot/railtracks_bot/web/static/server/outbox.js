// Actions wait here until the server has answered them. They go one at a time, each under a number,
// so a dropped connection or a reload loses none and repeats none.

import { drawable, dropView, keepView } from "../offline/kept.js";
import { Unsent } from "../offline/unsent.js";
import { salvage } from "../tracks/salvage.js";
import { Refusal } from "./api.js";

/** @import { Action, ActionRequest, Source, View } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} change The view, the pending actions or `online` have changed.
 * @property {(note: string, isLatest: boolean) => void} refused An action was not done in full.
 * @property {(refusal: Refusal) => void} end The server will not open this game. Its actions stay stored.
 */

const LONGEST_RETRY_MS = 5000;

export class Outbox {
  /** The server's last word, which may be from an earlier visit. @type {View | null} */
  view = null;
  receivedAt = 0;
  online = true;
  /** Whether the server has answered in this visit. */
  hasAnswer = false;
  /** @type {Unsent | undefined} */
  #unsent;
  /** Pushed while an action was on its way, and so may or may not hold it. @type {View | null} */
  #pushed = null;
  /** What is to be asked for: the game if it has changed, or in any case.
   * @type {"news" | "all" | null} */
  #wanted = "all";
  #wake = () => {};
  #source;
  #signal;
  #on;

  /** @param {Source} source @param {AbortSignal} signal @param {Listener} on */
  constructor(source, signal, on) {
    this.#source = source;
    this.#signal = signal;
    this.#on = on;
    const kept = drawable(source.kept);
    if (kept) [this.view, this.receivedAt] = [kept.view, kept.at];
    if (source.kept) this.#unsent = new Unsent(source.kept.view.key);
    for (const event of ["online", "offline", "pageshow"])
      addEventListener(event, () => this.look(), { signal });
    signal.addEventListener("abort", () => this.#wake());
    this.#run();
  }

  get pending() {
    return this.#unsent?.requests.map((request) => request.action) ?? [];
  }

  /** @param {Action} action */
  send(action) {
    this.#unsent?.add(action);
    this.#on.change();
    if (this.online) this.#wake();
  }

  /** @param {"news" | "all"} what */
  look(what = "news") {
    if (this.#wanted !== "all") this.#wanted = what;
    this.#wake();
  }

  /** For a view that the server sent unasked. @param {View} view */
  push(view) {
    this.#pushed = view;
    this.#wake();
  }

  async #run() {
    let failures = 0;
    while (!this.#signal.aborted) {
      if (!this.pending.length && !this.#wanted && !this.#pushed) {
        await this.#sleep();
        continue;
      }
      try {
        await this.#exchange();
        failures = 0;
      } catch (fault) {
        if (fault instanceof Refusal && !this.#signal.aborted) return this.#on.end(fault);
        this.#wanted = "all";
        failures++;
      }
      if (this.#signal.aborted) return;
      this.online = !failures;
      this.#on.change();
      if (failures) await this.#sleep(Math.min(250 * 2 ** failures, LONGEST_RETRY_MS));
    }
  }

  /** Until woken, or else for this long. @param {number} [milliseconds] @returns {Promise<void>} */
  #sleep(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (milliseconds) setTimeout(resolve, milliseconds);
    });
  }

  async #exchange() {
    const request = this.#unsent?.requests.at(0);
    if (request && this.hasAnswer) return this.#deliver(request);
    const [pushed, wanted] = [this.#pushed, this.#wanted];
    this.#pushed = this.#wanted = null;
    if (pushed && pushed.version >= (this.view?.version ?? 0)) this.#take(pushed);
    if (wanted) this.#take(await this.#source.look(wanted === "all" ? undefined : this.view?.version));
  }

  /** @param {ActionRequest} request */
  async #deliver(request) {
    const mine = this.#unsent?.isWaiting(request);
    const view = await (mine ? this.#source.send(request) : this.#source.look()).catch(async (fault) => {
      // One that can never be taken must not hold up the rest.
      if (!(fault instanceof Refusal && [400, 413].includes(fault.status))) throw fault;
      const view = await this.#source.look();
      return view && { ...view, refused: fault.message };
    });
    if (!view || this.#signal.aborted) return; // it stays stored, and is asked about again
    this.#take(view);
    const saved = view.stale && view.game === "tracks" ? salvage(request.action, view) : null;
    const isLatest = !saved && !view.outcome && this.pending.length === 1;
    if (view.refused) this.#on.refused(saved?.note ?? view.refused, isLatest);
    this.#unsent?.shift(saved?.actions);
  }

  /** @param {View | null} view */
  #take(view) {
    if (!view || this.#signal.aborted) return;
    [this.view, this.receivedAt, this.hasAnswer] = [view, Date.now(), true];
    keepView(view, this.#source.player);
    const unsent = this.#unsent ?? new Unsent(view.key);
    this.#unsent = unsent.key === view.key ? unsent : unsent.movedTo(view.key);
    if (unsent.key !== view.key) dropView(unsent.key);
  }
}
