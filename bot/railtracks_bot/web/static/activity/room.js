// Who else is in the Activity and how far along they are, and starting a game for them all.

import { LEVELS } from "../lobby/levels.js";
import { causeOf, Refusal, request } from "../server/api.js";
import { addressFor } from "../server/identity.js";
import { navigate, readAddress } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { button, byId, html, update } from "../shell/dom.js";
import { tr, trc } from "../text/messages.js";

/** @typedef {{ name: string, title: string, percent: number, outcome: string | null }} Person */
/** @typedef {{ race?: number, shared?: number }} Invitation */
/**
 * @typedef {object} Room
 * @property {Person[]} people Without the player.
 * @property {boolean} canStart
 * @property {Invitation | null} invitation
 * @property {number} hintSeconds
 * @property {{ game: number, at: string } | null} launch
 */

const REPORT_MS = 2500;

/** @param {number} game */
const open = (game) => navigate(addressFor({ game: String(game) }));

export function joinRoom() {
  const invitation = html("div", { id: "invitation", class: "card", role: "status" });
  const people = html("div", { id: "people" });
  const starters = html("div", { class: "row" });
  const card = html("section", { id: "room", class: "card", hidden: true }, people, starters);
  byId("connection").before(invitation);
  byId("side").append(card);
  let launchedAt = "";

  /** @param {string} address @param {object} choice */
  async function enter(address, choice) {
    card.inert = invitation.inert = true; // a second tap would start a second game
    try {
      /** @type {{ game: number }} */
      const { game } = await request(address, choice);
      update(invitation, null, () => null);
      open(game);
    } catch (fault) {
      openDialog(tr("Play together"), html("p", {}, causeOf(fault)));
    }
    card.inert = invitation.inert = false;
  }

  /** @param {"race" | "shared"} kind */
  const start = (kind) => enter("api/activity/start", { kind, level: levelOnShow() });

  /** @param {Room} room */
  function show(room) {
    card.hidden = room.people.length === 0;
    update(people, room.people, () => [html("h2", {}, tr("Here with you")), room.people.map(personRow)]);
    update(starters, room.canStart, () => [
      room.canStart && button({}, () => start("race"), tr("Start a race")),
      room.canStart && button({}, () => start("shared"), tr("Share a board")),
    ]);
    const invited = room.invitation;
    update(
      invitation,
      invited,
      () => invited && offer(invited, room.hintSeconds, () => enter("api/player/open", invited)),
    );
    if (room.launch && room.launch.at !== launchedAt) {
      launchedAt = room.launch.at;
      open(room.launch.game);
    }
  }

  async function report() {
    try {
      show(await request("api/activity/room", { game: Number(readAddress().get("game")) || null }));
    } catch (fault) {
      if (fault instanceof Refusal && fault.status === 401) {
        card.hidden = true;
        return update(invitation, fault.message, () => fault.message);
      }
    }
    setTimeout(report, REPORT_MS);
  }

  report();
}

/** A race is at the level of the tab that is open. The server chooses if there is none. */
function levelOnShow() {
  return LEVELS[[...byId("levels").children].findIndex((tab) => tab.hasAttribute("aria-current"))] ?? "";
}

/** @param {Invitation} invited @param {number} seconds What a hint adds. @param {() => void} accept */
function offer({ race }, seconds, accept) {
  const rules = tr("Your clock starts when you press Start. Each hint adds {seconds} seconds.", { seconds });
  const words = race
    ? [html("h2", {}, tr("A race is on")), html("p", { class: "small" }, rules)]
    : html("h2", {}, tr("A shared board is open"));
  const go = button({ class: "primary" }, accept, race ? trc("a race", "Start") : tr("Join"));
  return html("div", { class: "card-top" }, html("div", {}, words), go);
}

/** @param {Person} person */
function personRow({ name, title, percent, outcome }) {
  const bar = html("progress", { max: 100, value: percent, "aria-label": name });
  const ended = outcome === "finished" ? trc("a player", "Finished") : trc("a player", "Stopped");
  return html(
    "div",
    { class: "person" },
    html("div", {}, html("bdi", {}, name), html("p", { class: "small" }, title)),
    outcome ? html("span", { class: outcome }, ended) : title && bar,
  );
}
