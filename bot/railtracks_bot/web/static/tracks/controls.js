// The toolbar, the menu's items and the hint's words.

import { button, byId, fill, html, icon, iconButton, update } from "../shell/dom.js";
import { tr } from "../text/messages.js";
import { TOOLS } from "./tools.js";

/** @import { Action, Hint, MenuItem, TracksView } from "../types.js" */
/** @import { Tool } from "./tools.js" */

export class Toolbar {
  tool = TOOLS[0];
  #buttons = TOOLS.map((tool) => iconButton(tool.icon, tool.label(), () => this.#choose(tool)));
  #undo;
  #redo;
  #element;

  /** @param {(action: Action) => void} send */
  constructor(send) {
    this.#undo = iconButton("undo", tr("Undo"), () => send({ do: "undo" }));
    this.#redo = iconButton("redo", tr("Redo"), () => send({ do: "redo" }));
    this.#element = html(
      "div",
      { class: "toolbar" },
      html("div", { class: "tools", role: "group", "aria-label": tr("What dragging draws") }, this.#buttons),
      html("div", { class: "buttons" }, this.#undo, this.#redo),
      button({ class: "primary" }, () => send({ do: "hint" }), icon("hint"), tr("Hint")),
    );
    this.#choose(this.tool);
    fill(byId("controls"), this.#element);
  }

  /** @param {TracksView} view @param {Action[]} pending */
  show(view, pending) {
    this.#element.hidden = Boolean(view.outcome);
    this.#undo.disabled = !view.canUndo && !pending.length;
    this.#redo.disabled = !view.canRedo && !pending.length;
  }

  /** @param {Tool} tool */
  #choose(tool) {
    this.tool = tool;
    for (const [n, each] of this.#buttons.entries())
      each.setAttribute("aria-pressed", String(TOOLS[n] === tool));
  }
}

/** @param {(action: Action) => void} send @returns {MenuItem[]} */
export function menuItems(send) {
  return [
    { icon: "cross", label: tr("Cross out finished lines"), run: () => send({ do: "cross-finished" }) },
    {
      icon: "restart",
      label: tr("Restart"),
      warning: tr("This clears your track and marks. The clock and hints used stay."),
      run: () => send({ do: "restart" }),
    },
    {
      icon: "flag",
      label: tr("Give up"),
      warning: tr("You will see the solution, and this puzzle will score nothing."),
      run: () => send({ do: "give-up" }),
    },
  ];
}

/** @param {Hint | null} hint */
export function showHint(hint) {
  update(byId("hint"), hint ?? "", () => {
    if (!hint) return null;
    const { tier, tiers, text } = hint;
    return [
      html("div", { class: "card-top" }, html("h2", {}, tr("Hint {tier} of {tiers}", { tier, tiers }))),
      text.split("\n").map((line) => line && html("p", {}, line)),
      tier < tiers && html("p", { class: "small" }, tr("Press Hint again for more.")),
    ];
  });
}
