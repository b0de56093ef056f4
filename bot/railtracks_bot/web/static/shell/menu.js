// What is needed too seldom to stand beside the board.

import { tr } from "../text/messages.js";
import { askFirst, closeDialog, openDialog } from "./dialog.js";
import { button, html, icon } from "./dom.js";
import { languagePicker, switches } from "./settings.js";

/** @import { MenuItem } from "../types.js" */

/** @type {Record<"game" | "lobby" | "copies", () => MenuItem[]>} */
const offered = { game: () => [], lobby: () => [], copies: () => [] };

/** @param {keyof offered} by @param {MenuItem[] | (() => MenuItem[])} items */
export function offerInMenu(by, items) {
  offered[by] = Array.isArray(items) ? () => items : items;
}

/** @param {MenuItem} item */
const isSwitch = (item) => item.on !== undefined;

export function openMenu() {
  /** @type {MenuItem} */
  const settings = { icon: "settings", label: tr("Settings"), run: openSettings };
  const groups = [
    offered.game().filter((item) => !isSwitch(item)),
    offered.lobby(),
    [...offered.copies(), settings],
  ];
  openDialog(
    tr("More"),
    groups.map((items) => items.length > 0 && html("div", { class: "menu" }, items.map(menuButton))),
  );
}

function openSettings() {
  const items = [...offered.game().filter(isSwitch), ...switches()];
  openDialog(tr("Settings"), html("div", { class: "menu" }, items.map(menuButton), languagePicker()));
}

/** @param {MenuItem} item */
function menuButton({ icon: name, label, warning, on, run }) {
  const choose = () => {
    closeDialog();
    if (warning) askFirst(label, warning, run);
    else run();
  };
  return button(
    { class: "plain", "aria-pressed": on === undefined ? null : String(on) },
    choose,
    icon(name),
    label,
  );
}
