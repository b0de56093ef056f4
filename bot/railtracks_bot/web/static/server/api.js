// Requests to the server.

import { dropCopiesOf } from "../offline/kept.js";
import { chosenLanguage, tr } from "../text/messages.js";
import { currentPlayer, passOf } from "./identity.js";

const TIMEOUT_MS = 10_000;

/** The server has said no, and asking again will not help. Any other error is worth a retry. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** What to tell the player of a request that failed. @param {unknown} fault */
export const causeOf = (fault) =>
  fault instanceof Refusal ? fault.message : tr("The server did not answer. Try again in a moment.");

/**
 * Posts the body if there is one. Gives the answer's JSON, or null for "no change".
 * @template T
 * @param {string} address @param {object | null} body
 * @param {{ player?: string | null, language?: string }} asker If it is not the one on show.
 * @returns {Promise<T>}
 */
export async function request(address, body = null, asker = {}) {
  const { player = currentPlayer(), language = chosenLanguage() } = asker;
  const pass = passOf(player);
  const answer = await fetch(address, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: {
      "Content-Type": "application/json",
      ...(pass !== null && { Authorization: `Bearer ${encodeURIComponent(pass)}` }),
      ...(language && { "Accept-Language": language }),
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { ok, status } = answer;
  if (ok) return status === 204 ? /** @type {T} */ (null) : answer.json();
  // A proxy or a train's login page can also say 403 or 404. Only our server marks its answers.
  const isOurs = answer.headers.has("Railtracks-Refusal");
  if (!isOurs || status >= 500 || status === 429 || status === 408) throw new Error(`HTTP ${status}`);
  if (status === 401 && player !== null) dropCopiesOf(player); // they may have used `forget`
  throw new Refusal(status, (await answer.json()).error);
}
