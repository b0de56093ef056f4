// Where a game is kept: on the server for a Discord player, in this browser for a guest.

import { readSave, saveKey, writeSave } from "../guest/saves.js";
import { Refusal, request } from "./api.js";

/** @import { ActionRequest, Source, View } from "../types.js" */

/** The game of whoever holds this pass. @param {string} pass @returns {Source} */
export function playerSource(pass) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(pass)}` };
  return {
    look: (version) => request(`api/game?seen=${version ?? ""}`, null, headers),
    send: (action) => request("api/game", action, headers),
  };
}

/** The saved game goes out with each action, and comes back changed.
 * @param {string} day @param {string} level @returns {Source} */
export function guestSource(day, level) {
  /** @param {ActionRequest} [action] */
  async function exchange(action) {
    const save = readSave(day, level);
    const id = action && `${action.tab} ${action.number}`;
    const deed = save?.last === id ? undefined : action?.deed;
    /** @type {View} */
    const view = await request("api/guest", { day, level, saved: save?.saved, deed }).catch((fault) => {
      const puzzlesReplaced = fault instanceof Refusal && fault.status === 410 && save;
      if (!puzzlesReplaced) throw fault;
      return request("api/guest", { day, level });
    });
    writeSave(day, level, view, id);
    return { ...view, key: saveKey(day, level) };
  }
  return {
    async look(version) {
      return version !== undefined && version === readSave(day, level)?.version ? null : exchange();
    },
    send: exchange,
  };
}
