// Back and Next, for an argument that is read a step at a time.

import { tr } from "../text/messages.js";
import { fill, html, iconButton } from "./dom.js";

export class Stepper {
  at = 0;
  #count = 1;
  #back = iconButton("back", tr("Back"), () => this.go(-1));
  #next = iconButton("forward", tr("Next"), () => this.go(1));
  #place = html("span");
  element = html("div", { class: "stepper" }, this.#back, this.#place, this.#next);
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#next.classList.add("primary");
  }

  /** @param {number} count */
  reset(count) {
    [this.at, this.#count] = [0, count];
    this.element.hidden = count < 2;
    this.#draw();
  }

  get isAtEnd() {
    return this.at === this.#count - 1;
  }

  /** @param {number} by */
  go(by) {
    this.at = Math.min(Math.max(this.at + by, 0), this.#count - 1);
    this.#draw();
    this.#onChange();
  }

  #draw() {
    fill(this.#place, tr("Step {step} of {steps}", { step: this.at + 1, steps: this.#count }));
    // Not `disabled`, which would drop the keyboard's focus.
    this.#back.ariaDisabled = String(this.at === 0);
    this.#next.ariaDisabled = String(this.isAtEnd);
  }
}
