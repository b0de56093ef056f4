// Passing text on: by Discord's dialog, a phone's share sheet, the clipboard, or else by hand.

import { activityShare } from "../server/identity.js";
import { tr } from "../text/messages.js";
import { openDialog } from "./dialog.js";
import { button, fill, html, icon } from "./dom.js";

/** @param {string} text @param {string} label */
export function shareButton(text, label) {
  async function share() {
    try {
      const inDiscord = activityShare();
      if (inDiscord) return await inDiscord(text);
      if ("share" in navigator && matchMedia("(pointer: coarse)").matches)
        return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      fill(element, tr("Copied"));
    } catch (fault) {
      if (fault instanceof DOMException && fault.name === "AbortError") return; // they closed the sheet
      const box = html("textarea", { readonly: true, rows: 4, "aria-label": tr("Copy this") }, text);
      openDialog(tr("Copy this"), box);
      box.select();
    }
  }
  const element = button({}, share, icon("share"), label);
  return element;
}
