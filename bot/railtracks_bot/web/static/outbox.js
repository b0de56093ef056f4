// Deeds wait here, in storage, until the server has answered them. They go one at a time, each
// under a number, so a dropped connection or a reload loses none and repeats none.

import { Refusal } from "./sources.js";
import { keep, recall } from "./stored.js";

const LOOK_EVERY = 2000;
const LONGEST_RETRY = 5000;

export class Outbox {
  view = null;
  #letters = [];
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("x");
  #sent = 0;
  #wake = () => {};

  /** `on.change()` after any change, `on.connection(up)`, and `on.end(message)` if it is refused. */
  constructor(source, on, signal) {
    Object.assign(this, { source, on, signal });
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#run();
  }

  get pending() {
    return this.#letters.map((letter) => letter.deed);
  }

  send(deed) {
    this.#store([...this.#letters, { deed, tab: this.#tab, number: this.#sent++ }]);
    this.on.change();
    this.#wake();
  }

  #store(letters) {
    this.#letters = letters;
    keep(`unsent ${this.view.key}`, letters.length ? letters : null);
  }

  async #run() {
    for (let failures = 0; !this.signal.aborted; ) {
      try {
        await this.#exchange();
        failures = 0;
      } catch (fault) {
        if (fault instanceof Refusal) return this.signal.aborted || this.on.end(fault.message);
        failures++;
      }
      if (this.signal.aborted) return;
      this.on.connection(!failures);
      if (failures || !this.#letters.length) {
        const wait = failures ? Math.min(250 * 2 ** failures, LONGEST_RETRY) : LOOK_EVERY;
        await new Promise((resolve) => setTimeout((this.#wake = resolve), wait));
      }
    }
  }

  async #exchange() {
    const [letter] = this.#letters, first = !this.view;
    if (!letter && !first && document.hidden) return;
    const view = await (letter ? this.#deliver(letter) : this.source.look(this.view?.version));
    if (!view || this.signal.aborted) return;
    this.view = { ...view, receivedAt: Date.now() };
    if (first) this.#letters = recall(`unsent ${view.key}`) ?? [];
    if (letter) this.#store(this.#letters.slice(1));
    this.on.change();
  }

  async #deliver(letter) {
    try {
      return await this.source.send(letter);
    } catch (fault) {
      // One that can never be taken must not hold up the rest.
      if (fault.status !== 400 && fault.status !== 413) throw fault;
      return { ...(await this.source.look()), refused: fault.message };
    }
  }
}
