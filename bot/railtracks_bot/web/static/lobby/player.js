// What a Discord player has around the board: the day's levels, their stats and archive, their
// server's games, and the next puzzle.

import { drawable, dropView, keepView, keptFor, keptUnder } from "../offline/kept.js";
import { remembered } from "../offline/remembered.js";
import { allUnsent, dropUnsent } from "../offline/unsent.js";
import { causeOf, request } from "../server/api.js";
import { addressFor } from "../server/identity.js";
import { playerSource } from "../server/player-source.js";
import { openDialog } from "../shell/dialog.js";
import { byId, fill, html, iconButton } from "../shell/dom.js";
import { offerInMenu } from "../shell/menu.js";
import { clearLobby, showNotice } from "../shell/panel.js";
import { moment, tr } from "../text/messages.js";
import { openArchive } from "./archive.js";
import { choices, nextAfter, readChoice } from "./choices.js";
import { mondayOf } from "./days.js";
import { addressOf, EXPRESS, LEVELS, levelName, progressIn, showLevels, TRACKS_LEVELS } from "./levels.js";
import { openStats } from "./stats.js";
import { openTogether } from "./together.js";

/** @import { Choice, Lobby, MenuItem, Played, PlayerLobby, Stats, View } from "../types.js" */

const GONE = 410;

/** @param {string} player @param {URLSearchParams} address @param {AbortSignal} signal
 * @returns {Promise<Lobby>} */
export async function openPlayerLobby(player, address, signal) {
  /** @type {PlayerLobby} */
  const lobby = await remembered(`lobby ${player}`, request("api/player"));
  signal.throwIfAborted();
  clearLobby();
  const { today, inServer } = lobby;
  const which = gameAt(address, today);
  const kept = keptGame(player, which);
  /** The day's puzzle on show, or else today's first. */
  let shown = { day: today, level: LEVELS[0] };
  let progressOf = progressOn(player, lobby.played);

  /** @param {View} [view] */
  function refresh(view) {
    const daily = view?.series === "daily" && LEVELS.includes(view.level) ? view : null;
    if (daily?.day) shown = { day: daily.day, level: daily.level };
    // With the id in the address, a reload opens no other game.
    if (view?.id && !address.has("game")) {
      address.set("game", String(view.id));
      history.replaceState(null, "", addressFor({ game: String(view.id) }));
    }
    progressOf = progressOn(player, lobby.played);
    showLevels(daily?.level ?? null, shown.day, today, progressOf);
  }

  /** @param {string} month */
  const progressInMonth = async (month) =>
    progressOn(player, await request(`api/player/month?month=${month}`));
  const archive = () => openArchive(lobby, shown.day, shown.level, progressInMonth);
  /** @type {MenuItem} */
  const archiveItem = { icon: "calendar", label: tr("Archive"), run: archive };
  refresh();
  // The header has room for two of these beside a title.
  fill(
    byId("lobby-buttons"),
    inServer
      ? iconButton("people", tr("Play together"), openTogether)
      : iconButton("calendar", tr("Archive"), archive),
    iconButton("stats", tr("Your stats"), () => openPlayerStats(player)),
  );
  offerInMenu("lobby", [...(inServer ? [archiveItem] : []), ...choices("api/player/check")]);
  if (address.has("practice")) showNotice(tr("Making a puzzle…"));
  return {
    source: playerSource(player, which, kept),
    refresh,
    prefetch: () => prefetch(player),
    whatCounts: (view) => whatCounts(view, lobby),
    async daysPuzzles() {
      await prefetch(player).catch(() => {}); // those that are kept will do
      return TRACKS_LEVELS.flatMap((level) => keptGame(player, { level, day: shown.day })?.view ?? []);
    },
    refused({ status }) {
      if (status !== GONE || !kept) return null;
      dropView(kept.view.key);
      dropUnsent(kept.view.key);
      return null;
    },
    ending(view) {
      if (view.series !== "daily") return { next: nextAfter(view) };
      const isLeft = (/** @type {string} */ level) =>
        ["new", "started"].includes(progressOf(shown.day, level));
      const { day, level } = view.nextDaily ?? { day: shown.day, level: TRACKS_LEVELS.find(isLeft) };
      if (!level) return {};
      const label = tr("Next: {level}", { level: levelName(level) });
      return { next: { label, address: addressOf(level, day, today) } };
    },
  };
}

/** A game's id, or the puzzle to open. @param {URLSearchParams} address @param {string} today
 * @returns {number | Choice} */
function gameAt(address, today) {
  const level = address.get("level") ?? LEVELS[0];
  const day = address.get("day") ?? (level === EXPRESS ? mondayOf(today) : today);
  return Number(address.get("game")) || (readChoice(address) ?? { level, day });
}

/** A game with actions that wait comes first, then one that the server has opened.
 * @param {string} player @param {number | Choice} which */
function keptGame(player, which) {
  const unsent = allUnsent();
  const matches = keptFor(player).filter(({ view }) =>
    typeof which === "number"
      ? view.id === which
      : ["daily", EXPRESS].includes(view.series) && view.level === which.level && view.day === which.day,
  );
  return (
    matches.find(({ view }) => unsent.has(view.key)) ??
    matches.find(({ view }) => view.id) ??
    matches[0] ??
    null
  );
}

/** The server's word on each daily, brought up to date with what has been played here since.
 * @param {string} player @param {Played} played */
function progressOn(player, played) {
  const [kept, unsent] = [keptFor(player), allUnsent()];
  return (/** @type {string} */ day, /** @type {string} */ level) => {
    const here = kept.flatMap(({ view }) => {
      if (view.series !== "daily" || view.day !== day || view.level !== level) return [];
      const actions = unsent.get(view.key) ?? [];
      const wins = actions.some(({ action }) => action.wins);
      return { version: view.version + actions.length, outcome: view.outcome ?? (wins ? "finished" : null) };
    });
    const games = [played[day]?.[level], ...here];
    return progressIn(games.find((game) => game?.outcome) ?? games.find((game) => game?.version));
  };
}

/** Keeps today's puzzles and the games in hand, without opening any. @param {string} player */
async function prefetch(player) {
  /** @type {{ games: View[] }} */
  const { games } = await request("api/player/games", null, { player });
  for (const view of games)
    if (view.version > (drawable(keptUnder(view.key))?.view.version ?? -1)) keepView(view, player);
}

/** The ranking is the server's, so it goes by when a move arrives.
 * @param {View} view @param {PlayerLobby} lobby */
function whatCounts(view, { today, openBy, finishBy }) {
  if (view.race) return tr("The race's clock runs on until your finish reaches the server.");
  if (view.series !== "daily" || view.day !== today) return "";
  const deadline = Date.parse(view.id ? finishBy : openBy);
  return tr("To be ranked, your finish must reach the server by {time}.", { time: moment(deadline) });
}

/** @param {string} player */
async function openPlayerStats(player) {
  try {
    /** @type {Stats} */
    const stats = await remembered(`stats ${player}`, request("api/player/stats"));
    openStats(stats);
  } catch (fault) {
    openDialog(tr("Your stats"), html("p", {}, causeOf(fault)));
  }
}
