// A Discord player's game, which the server keeps.

import { request } from "./api.js";
import { watchGame } from "./push.js";

/** @import { Choice, Source } from "../types.js" */
/** @import { Kept } from "../offline/kept.js" */

/**
 * @param {string} player @param {number | Choice} which A game's id, or a puzzle to open.
 * @param {Kept | null} kept @returns {Source}
 */
export function playerSource(player, which, kept) {
  /** @template T @param {string} address @param {object} [body] @returns {Promise<T>} */
  const ask = (address, body) => request(address, body, { player });
  let id = typeof which === "number" ? which : undefined;

  /** @template T @param {string} route @param {object} [body] @returns {Promise<T>} */
  async function askGame(route, body, query = "") {
    id ??= /** @type {{ game: number }} */ (await ask("api/player/open", Object(which))).game;
    return ask(`api/game${route}?game=${id}${query}`, body);
  }

  return {
    player,
    kept,
    look: (version) => askGame("", undefined, version === undefined ? "" : `&seen=${version}`),
    send: (action) => askGame("/action", action),
    watch: (on, signal) => watchGame(id, on, signal),
    ask: (route, body) => askGame(`/${route}`, body),
    setAutoCross: (autoCross) => ask("api/player/settings", { autoCross }),
  };
}
