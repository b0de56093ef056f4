// The end of a game: how it went, sharing it, and what to play next.

import { tr, trn } from "../text/messages.js";
import { link } from "./address.js";
import { openDialog } from "./dialog.js";
import { button, byId, fill, html, icon, update } from "./dom.js";

/** @import { Ending, Result, View } from "../types.js" */

/** @param {View} view @param {Result | null} result @param {() => Ending} ending */
export function showResult(view, result, ending) {
  const card = byId("result");
  card.classList.toggle("won", Boolean(result?.summary));
  if (!result) return update(card, "", () => null);
  const { heading, summary } = result;
  const { link: address, next, streak = view.ranked?.streak } = ending();
  const points = view.game === "tracks" && view.ranked?.points;
  const [place, among] = view.ranked?.place ?? [];
  const facts = [
    points && trn("{count} point", "{count} points", points),
    place && among && tr("Place {place} of {among} in your server", { place, among }),
    streak && trn("{count}-day streak", "{count}-day streak", streak),
  ].filter((fact) => typeof fact === "string");
  const shared = [tr("🚂 Rail Tracks · {puzzle}", { puzzle: view.title }), summary, address].join("\n");
  update(card, [result, facts, next], () => [
    html("h2", {}, heading),
    summary && html("p", {}, summary),
    summary &&
      facts.length > 0 &&
      html(
        "ul",
        { class: "facts" },
        facts.map((fact) => html("li", {}, fact)),
      ),
    html(
      "div",
      { class: "row" },
      summary && shareButton(shared),
      next && link(next.address, { class: "button primary" }, next.label),
    ),
  ]);
}

/** A phone's share sheet, or else the clipboard, or else the text to copy by hand.
 * @param {string} text */
function shareButton(text) {
  async function share() {
    try {
      if ("share" in navigator && matchMedia("(pointer: coarse)").matches)
        return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      fill(element, tr("Copied"));
    } catch (fault) {
      if (fault instanceof DOMException && fault.name === "AbortError") return; // they closed the sheet
      const box = html("textarea", { readonly: true, rows: 4, "aria-label": tr("Your result") }, text);
      openDialog(tr("Copy your result"), box);
      box.select();
    }
  }
  const element = button({}, share, icon("share"), tr("Share"));
  return element;
}
