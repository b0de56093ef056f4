// The toolbar and the menu's items.

import { button, byId, fill, html, icon, iconButton } from "../shell/dom.js";
import { tr, trc, trn } from "../text/messages.js";
import { TOOLS } from "./tools.js";

/** @import { Action, MenuItem, TracksView } from "../types.js" */
/** @import { Preview } from "./pending.js" */
/** @import { Tool } from "./tools.js" */

export class Toolbar {
  tool = TOOLS[0];
  #buttons = TOOLS.map((tool) => iconButton(tool.icon, tool.label(), () => this.#choose(tool)));
  #cost = html("small", { id: "hint-cost" });
  #undo;
  #redo;
  #hint;
  #pencil;
  #element;

  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.#undo = iconButton("undo", tr("Undo"), () => act({ do: "undo" }));
    this.#redo = iconButton("redo", tr("Redo"), () => act({ do: "redo" }));
    this.#hint = button({ class: "primary" }, () => act({ do: "hint" }), tr("Hint"), this.#cost);
    this.#pencil = html(
      "div",
      { class: "pencil-bar" },
      html("span", {}, icon("pencil"), tr("In pencil")),
      button({}, () => act({ do: "drop-pencil" }), trc("pencil marks", "Drop")),
      button({}, () => act({ do: "keep-pencil" }), trc("pencil marks", "Keep")),
    );
    this.#element = html(
      "div",
      { class: "toolbar" },
      html("div", { class: "tools", role: "group", "aria-label": tr("What dragging draws") }, this.#buttons),
      html("div", { class: "buttons" }, this.#undo, this.#redo),
      this.#hint,
    );
    this.#choose(this.tool);
    fill(byId("controls"), this.#element, this.#pencil);
  }

  /** @param {TracksView} view @param {Preview} now @param {Action[]} pending @param {boolean} online */
  show(view, now, pending, online) {
    const asking = pending.some((action) => action.do === "hint");
    this.#element.hidden = Boolean(view.outcome);
    this.#pencil.hidden = Boolean(view.outcome) || !now.inPencil;
    this.#undo.disabled = !now.undos.length;
    this.#redo.disabled = !now.redos.length;
    this.#hint.ariaDisabled = String(asking || !online);
    this.#hint.ariaBusy = String(asking);
    fill(this.#cost, costOf(view, view.hintIsFree && !pending.length));
  }

  /** On a short screen the header scrolls away, so that a hint can be read with the board. This is
   * done at the press: when the answer comes, a finger may be on the board. */
  makeRoomBelow() {
    this.#element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Tool} tool */
  #choose(tool) {
    this.tool = tool;
    for (const [n, each] of this.#buttons.entries())
      each.setAttribute("aria-pressed", String(TOOLS[n] === tool));
  }
}

/** @param {TracksView} view @param {boolean} isFree */
function costOf({ hintCost = 0, race }, isFree) {
  if (!hintCost && !race) return "";
  if (isFree) return trc("hint", "free");
  if (race) return trn("+{count} second", "+{count} seconds", race.hintSeconds);
  return trn("−{count} point", "−{count} points", hintCost);
}

/**
 * @param {TracksView} view @param {Preview} now @param {(action: Action) => void} act
 * @param {(on: boolean) => void} setAutoCross @returns {MenuItem[]}
 */
export function menuItems({ autoCross, shared, race }, { inPencil }, act, setAutoCross) {
  /** @type {MenuItem[]} */
  const items = [
    {
      icon: "cross",
      label: tr("Cross out finished lines"),
      on: autoCross,
      run: () => setAutoCross(!autoCross),
    },
  ];
  if (!inPencil)
    items.unshift({ icon: "pencil", label: tr("Try a line in pencil"), run: () => act({ do: "pencil" }) });
  if (shared && !shared.isOwner) return items;
  let [restart, giveUp] = [
    tr("This clears your track and marks. The clock and hints used stay."),
    tr("You will see the solution, and this puzzle will score nothing."),
  ];
  if (shared)
    [restart, giveUp] = [
      tr("This clears everyone's track and marks."),
      tr("This ends the game for everyone."),
    ];
  if (race) giveUp = tr("You will be out of the race, and cannot enter it again.");
  return [
    ...items,
    { icon: "restart", label: tr("Restart"), warning: restart, run: () => act({ do: "restart" }) },
    { icon: "flag", label: tr("Give up"), warning: giveUp, run: () => act({ do: "give-up" }) },
  ];
}
