// What a Discord player has around the board: today's levels, their server's games, and the next puzzle.

import { request } from "../server/api.js";
import { addressFor } from "../server/identity.js";
import { playerSource } from "../server/sources.js";
import { homeAddress } from "../shell/address.js";
import { byId, fill, iconButton } from "../shell/dom.js";
import { offerInMenu } from "../shell/menu.js";
import { clearLobby, showNotice } from "../shell/panel.js";
import { tr } from "../text/messages.js";
import { choices, nextAfter, readChoice } from "./choices.js";
import { addressOf, levelName, progressIn, showLevels } from "./levels.js";
import { openTogether } from "./together.js";

/** @import { Lobby, PlayerLobby, View } from "../types.js" */

/** @param {URLSearchParams} address @param {AbortSignal} signal @returns {Promise<Lobby>} */
export async function openPlayerLobby(address, signal) {
  /** @type {PlayerLobby | null} */
  const places = await request("api/player");
  signal.throwIfAborted();
  clearLobby();
  // The address holds the pass, so it must never be what the player shares.
  const link = homeAddress();
  if (!places) return { source: playerSource(), ending: () => ({ link }) };
  const { today, dailies } = places;

  /** @param {View} [view] */
  function refresh(view) {
    const current = view?.series === "daily" && view.day === today ? view.level : null;
    if (view && current) dailies[current] = view;
    showLevels(current, today, today, (level) => progressIn(dailies[level]));
  }

  refresh();
  fill(byId("lobby-buttons"), places.inServer && iconButton("people", tr("Play together"), openTogether));
  offerInMenu("lobby", choices("api/player/check"));
  return {
    source: playerSource(await gameAt(address, signal)),
    refresh,
    ending(view) {
      if (view.series !== "daily") return { link, next: nextAfter(view) };
      const { day = today, level } = view.nextDaily ?? {};
      if (!level) return { link };
      const label = tr("Next: {level}", { level: levelName(level) });
      return { link, next: { label, address: addressOf(level, day, today) } };
    },
  };
}

/** Opens what the address asks for, and puts its id there so that a reload opens no other.
 * @param {URLSearchParams} address @param {AbortSignal} signal */
async function gameAt(address, signal) {
  const level = address.get("level");
  const choice = readChoice(address) ?? (level && { level, day: address.get("day") });
  if (!choice) return Number(address.get("game")) || undefined;
  if (address.has("practice")) showNotice(tr("Making a puzzle…"));
  /** @type {{ game: number }} */
  const { game } = await request("api/player/open", choice);
  signal.throwIfAborted();
  history.replaceState(null, "", addressFor({ game: String(game) }));
  return game;
}
