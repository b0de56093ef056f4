// The toolbar and the menu's items.

import { button, byId, fill, html, icon, iconButton } from "../shell/dom.js";
import { tr, trc, trn } from "../text/messages.js";
import { nextRedo, nextUndo } from "./history.js";
import { TOOLS } from "./tools.js";

/** @import { Action, MenuItem, TracksView } from "../types.js" */
/** @import { Preview } from "./pending.js" */
/** @import { Tool } from "./tools.js" */

const DOUBLE_TAP_MS = 400;

export class Toolbar {
  tool = TOOLS[0];
  #buttons = TOOLS.map((tool) => iconButton(tool.icon, tool.label(), () => this.#choose(tool)));
  #cost = html("small", { id: "hint-cost" });
  #undo;
  #redo;
  #hint;
  #pencil;
  #element;
  #tappedAt = -Infinity;

  /** @param {(action: Action, isRepeat?: boolean) => void} act */
  constructor(act) {
    this.#undo = iconButton("undo", tr("Undo"), () => act({ do: "undo" }));
    this.#redo = iconButton("redo", tr("Redo"), () => act({ do: "redo" }));
    this.#hint = html("button", { type: "button", class: "primary" }, tr("Hint"), this.#cost);
    let isTouch = false;
    this.#hint.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));
    this.#hint.addEventListener("click", ({ detail, timeStamp }) => {
      // A mouse's clicks are counted for us, but not every phone counts taps.
      act({ do: "hint" }, detail > 1 || (isTouch && timeStamp - this.#tappedAt < DOUBLE_TAP_MS));
      this.#tappedAt = timeStamp;
    });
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
    this.#pencil.hidden = Boolean(view.outcome) || !now.history.pencil;
    this.#undo.disabled = !nextUndo(now.history);
    this.#redo.disabled = !nextRedo(now.history);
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
export function menuItems({ autoCross, shared, race }, { history }, act, setAutoCross) {
  /** @type {MenuItem[]} */
  const items = [
    {
      icon: "cross",
      label: tr("Cross out finished lines"),
      on: autoCross,
      run: () => setAutoCross(!autoCross),
    },
  ];
  if (!history.pencil)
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
