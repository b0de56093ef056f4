// Words that explain the board: the hint on show, and a lesson's text.

import { cellsOf, joinsAlong } from "../board/grid.js";
import { button, byId, fill, html, update } from "../shell/dom.js";
import { Stepper } from "../shell/stepper.js";
import { tr } from "../text/messages.js";

/** @import { Hint, Remark, TracksView } from "../types.js" */
/** @import { Position } from "./position.js" */

/** @param {string} text */
export const paragraphs = (text) => text.split("\n").map((line) => line && html("p", {}, line));

export class HintCard {
  /** @type {Hint | null} */
  #hint = null;
  #words = html("div", { class: "words" });
  #stepper;

  #onGoBack;

  /** @param {() => void} onStep @param {() => void} onGoBack */
  constructor(onStep, onGoBack) {
    this.#onGoBack = onGoBack;
    this.#stepper = new Stepper(() => {
      this.#say();
      onStep();
    });
  }

  /** The step being read. @returns {Remark | undefined} */
  get part() {
    return this.#hint?.parts[this.#stepper.at];
  }

  /** Goes to the next step, and says whether there was one. */
  readOn() {
    const hasMore = Boolean(this.#hint) && !this.#stepper.isAtEnd;
    if (hasMore) this.#stepper.go(1);
    return hasMore;
  }

  /** @param {Hint | null} hint */
  show(hint) {
    this.#hint = hint;
    update(byId("hint"), hint ?? "", () => {
      if (!hint) return null;
      const { tier, tiers, name, parts } = hint;
      this.#stepper.reset(parts.length);
      this.#say();
      const title = html("h2", {}, tiers > 1 ? tr("Hint {tier} of {tiers}", { tier, tiers }) : tr("Hint"));
      return [
        html(
          "div",
          { class: "card-top" },
          html("div", { class: "hint-title" }, title, name && html("p", { class: "small" }, name)),
          this.#stepper.element,
        ),
        this.#words,
        hint.canGoBack && button({}, this.#onGoBack, tr("Go back to before it")),
        tier < tiers && html("p", { class: "small" }, tr("Press Hint again for more.")),
      ];
    });
  }

  #say() {
    const answers = (this.#hint?.join ?? [])
      .map(cellsOf)
      .map(([one, other]) => html("strong", {}, tr("Join {one} to {other}.", { one, other })));
    fill(this.#words, answers, paragraphs(this.part?.text ?? ""));
  }
}

/** The first lesson leads the player through three drags. The others have their own text.
 * @param {TracksView} view @param {Position} position */
export function lessonStep({ lesson, level, outcome }, position) {
  if (!lesson || outcome) return { text: "", joins: [] };
  if (level !== "rules") return { text: lesson, joins: [] };
  const steps = [
    ["A1 A2", tr("Lay one line from station A to station B. Drag down from A, along the dashes.")],
    [
      "A2 B2 C2",
      tr("Each number counts the track cells in its row or column. The second row needs 3, so drag right."),
    ],
    ["C2 C3 C4 D4", tr("A count that is met turns green. The third column needs 3: drag down, and on to B.")],
  ].map(([cells, text]) => ({ text, joins: joinsAlong(cells.split(" ")) }));
  const tidy = { text: tr("Some track is not on the line. Tap it to take it away."), joins: [] };
  return steps.find(({ joins }) => !joins.every((join) => position.joins.has(join))) ?? tidy;
}
