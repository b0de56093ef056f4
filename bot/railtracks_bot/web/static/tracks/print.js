// A blank copy of a puzzle: on paper, or as a link for a friend.

import { puzzleAddress } from "../lobby/links.js";
import { causeOf } from "../server/api.js";
import { isInActivity } from "../server/identity.js";
import { closeDialog, openDialog } from "../shell/dialog.js";
import { button, byId, fill, html, svg } from "../shell/dom.js";
import { offerInMenu } from "../shell/menu.js";
import { shareButton } from "../shell/share.js";
import { date, tr } from "../text/messages.js";
import { picture, viewBox } from "./picture.js";
import { Position } from "./position.js";

/** @import { Lobby, MenuItem, View } from "../types.js" */

/** @param {() => View | undefined} shown @param {Lobby} lobby @param {AbortSignal} signal */
export function offerCopies(shown, lobby, signal) {
  // The browser's own Print command prints the puzzle on show.
  addEventListener("beforeprint", () => byId("sheet").hasChildNodes() || laySheet([shown()]), { signal });
  addEventListener("afterprint", () => fill(byId("sheet")), { signal });
  offerInMenu("copies", () => items(shown(), lobby));
  signal.addEventListener("abort", () => {
    offerInMenu("copies", []);
    fill(byId("sheet"));
  });
}

/** @param {View | undefined} view @param {Lobby} lobby @returns {MenuItem[]} */
function items(view, { daysPuzzles }) {
  if (view?.game !== "tracks" || isInActivity()) return []; // Discord's frame may not print
  const address = puzzleAddress(view);
  /** @param {View[]} views */
  const printOut = (views) => {
    closeDialog();
    laySheet(views);
    print();
  };
  const printDay = () =>
    daysPuzzles?.().then(printOut, (fault) => openDialog(tr("Print"), html("p", {}, causeOf(fault))));
  const chooseSheet = () =>
    openDialog(
      tr("Print"),
      html(
        "div",
        { class: "row" },
        button({}, () => printOut([view]), tr("This puzzle")),
        button({}, printDay, tr("The day's four")),
      ),
    );
  const send = () =>
    openDialog(
      tr("Send this puzzle"),
      html("p", {}, tr("This link opens the blank puzzle for anyone.")),
      html("p", { class: "card address", translate: "no" }, address),
      shareButton(address, tr("Share")),
    );
  const isOneOfFour = view.day && view.level !== "express";
  /** @type {MenuItem[]} */
  const printing = [
    { icon: "print", label: tr("Print"), run: isOneOfFour ? chooseSheet : () => printOut([view]) },
  ];
  return address ? [{ icon: "share", label: tr("Send this puzzle"), run: send }, ...printing] : printing;
}

/** Fills the element that is printed in place of the page. @param {(View | undefined)[]} views */
function laySheet(views) {
  const puzzles = views.flatMap((view) => (view?.game === "tracks" ? view : []));
  const figures = puzzles.map(({ title, puzzle }) => {
    const blank = new Position({ puzzle });
    return html(
      "figure",
      {},
      html("figcaption", {}, title),
      svg("svg", { viewBox: viewBox(blank) }, picture(blank)),
    );
  });
  const day = puzzles.at(0)?.day;
  fill(
    byId("sheet"),
    figures.length > 0 && [
      html("h1", {}, tr("Rail Tracks"), day && html("span", {}, date(day))),
      html("div", {}, figures),
      html("p", {}, tr("Lay one line from station A to station B, with no branch, loop or stray piece.")),
      html(
        "p",
        {},
        tr(
          "Each number says how many cells in its row or column hold track. Grey pieces are fixed. You never need to guess.",
        ),
      ),
    ],
  );
}
