// Where a game comes from. Only this file knows how the player was identified.
//
// A source has look(version), which gives a view or null for no change, and send(letter), which
// gives a view. A view's `key` names its game in storage.

import { keep, recall } from "./stored.js";

const PATIENCE = 10_000;

/** The server has said no, and asking again will not help. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message ?? "The server refused that.");
    this.status = status;
  }
}

export async function ask(address, body, headers = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const answer = await fetch(address, {
    ...post,
    headers: { "Content-Type": "application/json", ...headers },
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (answer.ok) return answer.status === 204 ? null : answer.json();
  if (answer.status >= 500 || answer.status === 429 || answer.status === 408) throw new Error("later");
  throw new Refusal(answer.status, (await answer.json().catch(() => ({}))).error);
}

/** A game that the server keeps, for whoever holds this pass. */
export function playerSource(pass) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(pass)}` };
  return {
    look: (version) => ask(`api/game?seen=${version ?? ""}`, null, headers),
    send: (letter) => ask("api/game", letter, headers),
  };
}

export const guestKey = (day, level) => `${day} ${level}`;

/** A game that this browser keeps, as the server last sealed it. */
export function guestSource(day, level) {
  const key = guestKey(day, level);
  async function exchange(letter) {
    const kept = recall(key) ?? {}, name = letter && `${letter.tab} ${letter.number}`;
    const deed = kept.last === name ? undefined : letter?.deed;
    const view = await ask("api/guest", { day, level, saved: kept.saved, deed }).catch((fault) => {
      if (fault.status !== 410 || !kept.saved) throw fault;
      return ask("api/guest", { day, level }); // the site's puzzles have been replaced
    });
    keep(key, { saved: view.saved, version: view.version, outcome: view.outcome, last: name ?? kept.last });
    return { ...view, key };
  }
  return {
    look: (version) => (version !== undefined && version === recall(key)?.version ? null : exchange()),
    send: exchange,
  };
}
