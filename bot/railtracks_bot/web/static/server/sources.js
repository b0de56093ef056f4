// Where a game is kept: on the server for a Discord player, in this browser for a guest.

import { hasApplied, readSave, saveKey, writeSave } from "../guest/saves.js";
import { load, store } from "../shell/storage.js";
import { Refusal, request } from "./api.js";
import { watchGame } from "./push.js";

/** @import { ActionRequest, Choice, Source, View } from "../types.js" */

/** @param {number} [game] Without it, the game that the pass was made for. @returns {Source} */
export function playerSource(game) {
  const query = game === undefined ? "" : `?game=${game}`;
  return {
    look: (version) => request(`api/game${query}${query ? "&" : "?"}seen=${version ?? ""}`),
    send: (action) => request(`api/game/action${query}`, { ...action, action: action.deed }),
    watch: (on, signal) => watchGame(game, on, signal),
    ask: (route, body) => request(`api/game/${route}${query}`, body),
    setAutoCross: (autoCross) => request("api/player/settings", { autoCross }),
  };
}

/**
 * The saved game goes out with each action, and comes back changed.
 * @param {string} group A day, or a word such as "lesson". @param {string} name
 * @param {Choice} choice @returns {Source}
 */
export function guestSource(group, name, choice) {
  const key = saveKey(group, name);
  const stored = () => readSave(group, name);

  /** @param {ActionRequest} [action] @returns {Promise<View>} */
  async function exchange(action) {
    const save = stored();
    const deed = action && !hasApplied(save, action) ? action.deed : undefined;
    const ask = { ...choice, autoCross: Boolean(load("auto-cross")) };
    /** @type {View} */
    const view = await request("api/guest/game", { ...ask, saved: save?.saved, action: deed }).catch(
      (fault) => {
        const puzzlesReplaced = fault instanceof Refusal && fault.status === 410 && save;
        if (!puzzlesReplaced) throw fault;
        return request("api/guest/game", ask);
      },
    );
    // Saving now would undo what another window has done meanwhile.
    if (stored()?.saved !== save?.saved) return exchange(action);
    writeSave(group, name, view, deed && !view.refused ? action : undefined);
    return { ...view, key };
  }

  /** Windows take turns, where the browser lends a lock: not without HTTPS, or without storage.
   * @param {ActionRequest} [action] @returns {Promise<View>} */
  async function inTurn(action) {
    let lent = false;
    try {
      return await navigator.locks.request(key, () => {
        lent = true;
        return exchange(action);
      });
    } catch (fault) {
      if (lent) throw fault;
      return exchange(action);
    }
  }

  return {
    look: async (version) => (version !== undefined && version === stored()?.version ? null : inTurn()),
    send: inTurn,
    watch: (on, signal) => addEventListener("storage", on.look, { signal }),
    ask: (route, body) => request(`api/guest/${route}`, { ...choice, saved: stored()?.saved, ...body }),
    setAutoCross: async (on) => store("auto-cross", on),
  };
}
