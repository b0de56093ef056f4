// What is needed too seldom to stand beside the board.

import { tr } from "../text/messages.js";
import { askFirst, closeDialog, openDialog } from "./dialog.js";
import { button, html, icon } from "./dom.js";
import { flipTheme, isDark } from "./theme.js";

/** @import { MenuItem } from "../types.js" */

/** @type {Record<"game" | "lobby", MenuItem[]>} */
const offered = { game: [], lobby: [] };

/** @param {keyof offered} by @param {MenuItem[]} items */
export function offerInMenu(by, items) {
  offered[by] = items;
}

export function openMenu() {
  /** @type {MenuItem} */
  const theme = { icon: "theme", label: isDark() ? tr("Light theme") : tr("Dark theme"), run: flipTheme };
  const groups = [offered.game, offered.lobby, [theme]].filter((items) => items.length);
  openDialog(
    tr("More"),
    groups.map((items) => html("div", { class: "menu" }, items.map(menuButton))),
  );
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
