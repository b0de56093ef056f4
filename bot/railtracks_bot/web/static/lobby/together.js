// The races and shared boards that are open in a player's server.

import { causeOf, request } from "../server/api.js";
import { addressFor } from "../server/identity.js";
import { navigate } from "../shell/address.js";
import { askFirst, openDialog } from "../shell/dialog.js";
import { button, fill, html } from "../shell/dom.js";
import { duration, tr, trc, trn } from "../text/messages.js";

/** @import { OpenRace, Together } from "../types.js" */

export async function openTogether() {
  const title = tr("Play together");
  const list = html("div", { class: "stack", "aria-live": "polite", "aria-busy": "true" }, tr("Looking…"));
  openDialog(title, list);

  /** Not by an address, which could start a race's clock unasked. @param {object} choice */
  async function enter(choice) {
    try {
      /** @type {{ game: number }} */
      const { game } = await request("api/player/open", choice);
      navigate(addressFor({ game: String(game) }));
    } catch (fault) {
      openDialog(title, html("p", {}, causeOf(fault)));
    }
  }

  /** @param {OpenRace} race @param {number} seconds What a hint adds. */
  function raceRow({ id, title: name, secondsLeft, entered }, seconds) {
    const go = () => enter({ race: id });
    const warning = tr(
      "Your clock starts when you see the grid, and does not stop. You have one entry, and each hint adds {seconds} seconds.",
      { seconds },
    );
    const detail = tr("Closes in {time}", { time: duration(secondsLeft) });
    if (entered) return row(name, detail, trc("a game", "Open"), go);
    return row(name, detail, trc("a race", "Start"), () =>
      askFirst(tr("Start my clock"), warning, go, { otherwise: tr("Not now"), kind: "primary" }),
    );
  }

  try {
    /** @type {Together} */
    const { races, shared, hintSeconds } = await request("api/player/together");
    const rows = [
      ...races.map((race) => raceRow(race, hintSeconds)),
      ...shared.map(({ id, title: name, players }) =>
        row(name, trn("{count} player", "{count} players", players), tr("Join"), () => enter({ shared: id })),
      ),
    ];
    const none = tr("No race or shared board is open in your server. Anyone can open one in Discord.");
    fill(list, rows.length ? rows : none);
  } catch (fault) {
    fill(list, causeOf(fault));
  }
  list.removeAttribute("aria-busy");
}

/** @param {string} name @param {string} detail @param {string} label @param {() => void} run */
function row(name, detail, label, run) {
  const words = html("div", {}, html("h3", {}, name), html("p", { class: "small" }, detail));
  return html("div", { class: "card-top" }, words, button({}, run, label));
}
