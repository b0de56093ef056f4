// The board and the words of a review, which its cards, its replay and its walkthrough take in turn.

import { causeOf } from "../server/api.js";
import { button, fill, html, svg } from "../shell/dom.js";
import { Stepper } from "../shell/stepper.js";
import { tr } from "../text/messages.js";
import { picture, viewBox } from "../tracks/picture.js";
import { Position } from "../tracks/position.js";
import { paragraphs } from "../tracks/teaching.js";

/** @import { Facts, Mark, Puzzle, Remark } from "../types.js" */

/** @typedef {{ marks: Mark[], hint: Remark, known?: Facts, aside?: string }} Page */

export class Sheet {
  words = html("div", { class: "words tall", "aria-live": "polite" });
  controls = html("div", { hidden: true });
  offers = html("div", { class: "row", hidden: true });
  #blank;
  #turn = new AbortController();
  /** @type {Stepper | undefined} */
  #stepper;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#blank = new Position({ puzzle });
    const frame = { class: "walkthrough", "aria-hidden": "true", viewBox: viewBox(this.#blank) };
    this.board = svg("svg", frame, picture(this.#blank));
  }

  /** Ends whatever had the sheet. The signal tells its next user when their turn has ended. */
  clear() {
    this.#turn.abort();
    this.#turn = new AbortController();
    this.#stepper = undefined;
    // A button that goes must not take the keyboard's focus out of the dialog.
    const body = /** @type {HTMLElement | null} */ (this.offers.closest(".dialog-body"));
    if (this.offers.contains(document.activeElement)) body?.focus();
    for (const part of [this.controls, this.offers]) {
      fill(part);
      part.hidden = true;
    }
    return this.#turn.signal;
  }

  /** Gives nothing if the request fails, or the player turns to something else meanwhile.
   * @template T @param {Promise<T>} asked */
  async waitFor(asked) {
    const turn = this.clear();
    fill(this.words, tr("Working it out…"));
    try {
      const answer = await asked;
      return turn.aborted ? undefined : answer;
    } catch (fault) {
      if (!turn.aborted) fill(this.words, causeOf(fault));
    }
  }

  /** @param {Mark[]} marks @param {Parameters<typeof picture>[1]} more */
  draw(marks, more) {
    fill(this.board, picture(this.#blank.changed({ adds: marks, removes: [] }), more));
  }

  /** @param {Page} page */
  show({ marks, hint, known, aside }) {
    this.draw(marks, { hint, known });
    fill(this.words, paragraphs(hint.text), aside && html("p", { class: "small" }, aside));
  }

  /** @param {Element} control */
  control(control) {
    fill(this.controls, control);
    this.controls.hidden = false;
  }

  /** @param {string} label @param {() => void} run */
  offer(label, run, kind = "") {
    this.offers.append(button({ class: kind }, run, label));
    this.offers.hidden = false;
  }

  /** @param {Page[]} pages */
  stepThrough(pages) {
    this.clear();
    const stepper = new Stepper(() => this.show(pages[stepper.at]));
    this.#stepper = stepper;
    this.control(stepper.element);
    stepper.reset(pages.length);
    stepper.go(0);
  }

  /** @param {KeyboardEvent} event */
  onKey({ key }) {
    if (key === "ArrowLeft" || key === "ArrowRight") this.#stepper?.go(key === "ArrowLeft" ? -1 : 1);
  }
}
