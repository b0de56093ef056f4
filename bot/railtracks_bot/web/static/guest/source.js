// A guest's game, which this browser keeps. It goes out with each action, and comes back changed.

import { keptUnder } from "../offline/kept.js";
import { Refusal, request } from "../server/api.js";
import { load, store } from "../shell/storage.js";
import { choiceUnder, hasApplied, readSave, writeSave } from "./saves.js";

/** @import { ActionRequest, Choice, Source, View } from "../types.js" */

/** The status of a saved game that this server did not sign. */
export const NOT_OURS = 410;

/** Null unless the key is that of a guest's game. @param {string} key */
export function sourceUnder(key) {
  const choice = choiceUnder(key);
  return choice && guestSource(key, choice);
}

/** @param {string} key @param {Choice} choice @returns {Source} */
export function guestSource(key, choice) {
  /** @template T @param {string} route @param {object} body @returns {Promise<T>} */
  const ask = (route, body) =>
    request(
      `api/guest/${route}`,
      { ...choice, autoCross: Boolean(load("auto-cross")), ...body },
      { player: null },
    );

  /** @param {ActionRequest} [waiting] @returns {Promise<View>} */
  async function exchange(waiting) {
    const save = readSave(key);
    const action = waiting && !hasApplied(save, waiting) ? waiting.action : undefined;
    // The first that this server can read is played. The others are kept, since it may be running
    // on another database only for now. A game with no move in it may give way to a new one.
    const candidates = [save?.saved, ...(save?.aside ?? []).map((each) => each.saved)].filter(Boolean);
    if (!save?.saved || !save.version) candidates.push("");
    for (;;) {
      const saved = candidates.shift();
      try {
        /** @type {View} */
        const view = { ...(await ask("game", { saved, action })), key };
        // Saving now would undo what another window has done meanwhile.
        if (readSave(key)?.saved !== save?.saved) return exchange(waiting);
        writeSave(view, saved, action && !view.refused ? waiting : undefined);
        return view;
      } catch (fault) {
        if (!(fault instanceof Refusal && fault.status === NOT_OURS && candidates.length)) throw fault;
      }
    }
  }

  /** Windows take turns, where the browser lends a lock: not without HTTPS, or without storage.
   * @param {ActionRequest} [waiting] @returns {Promise<View>} */
  async function inTurn(waiting) {
    let lent = false;
    try {
      return await navigator.locks.request(key, () => {
        lent = true;
        return exchange(waiting);
      });
    } catch (fault) {
      if (lent) throw fault;
      return exchange(waiting);
    }
  }

  const storedVersion = () => readSave(key)?.version ?? 0;
  return {
    player: null,
    kept: keptUnder(key),
    look: async (version) => (version === storedVersion() ? null : inTurn()),
    send: inTurn,
    watch: (on, signal) => addEventListener("storage", on.look, { signal }),
    ask: (route, body) => ask(route, { saved: readSave(key)?.saved, ...body }),
    setAutoCross: async (on) => store("auto-cross", on),
  };
}
