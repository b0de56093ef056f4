// What is needed too seldom to stand beside the board.

import { tr } from "../text/messages.js";
import { askFirst, closeDialog, openDialog } from "./dialog.js";
import { button, html, icon } from "./dom.js";
import { flipTheme, isDark } from "./theme.js";

/** @import { MenuItem } from "../types.js" */

/** @type {MenuItem[]} */
let gameItems = [];

/** @param {MenuItem[]} items */
export function offerInMenu(items) {
  gameItems = items;
}

export function openMenu() {
  /** @type {MenuItem} */
  const theme = { icon: "theme", label: isDark() ? tr("Light theme") : tr("Dark theme"), run: flipTheme };
  openDialog(tr("More"), html("div", { class: "menu" }, [...gameItems, theme].map(menuButton)));
}

/** @param {MenuItem} item */
function menuButton({ icon: name, label, warning, run }) {
  const choose = () => {
    closeDialog();
    if (warning) askFirst(label, warning, run);
    else run();
  };
  return button({ class: "plain" }, choose, icon(name), label);
}
