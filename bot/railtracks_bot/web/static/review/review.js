// A review of an ended game: its cards, the replay, and one thing to practise.

import { addressOfNew } from "../lobby/choices.js";
import { topics } from "../server/words.js";
import { link } from "../shell/address.js";
import { openWideDialog } from "../shell/dialog.js";
import { button, fill, html } from "../shell/dom.js";
import { tr } from "../text/messages.js";
import { showReplay } from "./replay.js";
import { Sheet } from "./sheet.js";
import { showWalkthrough } from "./walkthrough.js";

/** @import { GameHost, Puzzle, Review, ReviewCard, Walkthrough } from "../types.js" */

/** @param {Puzzle} puzzle @param {GameHost} host */
export async function openReview(puzzle, host) {
  const sheet = new Sheet(puzzle);
  const tabs = html("div", { class: "review-tabs" });
  const practice = html("div", { class: "row" });
  const dialog = openWideDialog(
    tr("Review"),
    sheet.board,
    sheet.controls,
    sheet.words,
    sheet.offers,
    practice,
  );
  dialog.querySelector(".dialog-body")?.prepend(tabs);
  dialog.addEventListener("keydown", (event) => sheet.onKey(event));
  dialog.addEventListener("close", () => sheet.clear());

  /** @type {Review | undefined} */
  const review = await sheet.waitFor(host.ask("review"));
  if (!review) return;
  /** @type {Walkthrough | undefined} */
  let walkthrough;
  const walk = async () => {
    const found = walkthrough ?? (await sheet.waitFor(host.ask("walkthrough")));
    walkthrough ??= found;
    if (found) showWalkthrough(sheet, found);
  };
  const views = review.cards.map((card) => ({
    label: card.label,
    show: () => showCard(sheet, card, review.note, walk),
  }));
  if (review.replay.length > 2) views.push({ label: tr("Replay"), show: () => showReplay(sheet, review) });
  const buttons = views.map(({ label }, at) => button({}, () => choose(at), label));
  /** @param {number} chosen */
  function choose(chosen) {
    for (const [at, each] of buttons.entries()) each.ariaPressed = String(at === chosen);
    views[chosen].show();
  }
  fill(tabs, buttons);
  if (review.practise) {
    const label = tr("Practise: {topic}", { topic: topics[review.practise] });
    fill(practice, link(addressOfNew("practice", review.practise), { class: "button" }, label));
  }
  choose(0);
}

/** @param {Sheet} sheet @param {ReviewCard} card @param {string} note @param {() => void} walk */
function showCard(sheet, { kind, summary, why }, note, walk) {
  sheet.clear();
  sheet.show({ ...summary, aside: note });
  if (kind === "key-moments") sheet.offer(tr("Walkthrough"), walk, "primary");
  else if (why.length) sheet.offer(tr("Show why"), () => sheet.stepThrough(why), "primary");
}
