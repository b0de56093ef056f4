// Dialogs. Each is made when it opens, and removed when it closes.

import { tr } from "../text/messages.js";
import { onNavigate } from "./address.js";
import { button, html, iconButton } from "./dom.js";

/** @import { Child } from "../types.js" */

/** Only one is open at a time. @type {HTMLDialogElement | undefined} */
let current;

export const closeDialog = () => current?.close();

onNavigate(closeDialog);

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  closeDialog();
  const dialog = html(
    "dialog",
    { "aria-label": title },
    html(
      "div",
      { class: "dialog-top" },
      html("h2", {}, title),
      iconButton("cross", tr("Close"), closeDialog),
    ),
    // It takes the focus, so that the keyboard can scroll it.
    html("div", { class: "dialog-body", tabindex: 0, autofocus: true }, content),
  );
  // Its children cover it, so only a click on the backdrop has the dialog as its target.
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  current = dialog;
  return dialog;
}

/** A picture with words, which stand beside it where there is room.
 * @param {string} title @param {Element} picture @param {Child[]} words */
export function openWideDialog(title, picture, ...words) {
  const parts = html("div", { class: "beside" }, picture, html("div", { class: "stack" }, words));
  const dialog = openDialog(title, parts);
  dialog.classList.add("wide");
  return dialog;
}

/** @param {string} label @param {string} warning @param {() => void} run */
export function askFirst(label, warning, run, { otherwise = tr("Keep playing"), kind = "danger" } = {}) {
  const agree = () => {
    closeDialog();
    run();
  };
  const choices = [button({}, closeDialog, otherwise), button({ class: kind }, agree, label)];
  return openDialog(label, html("p", {}, warning), html("div", { class: "row" }, choices));
}
