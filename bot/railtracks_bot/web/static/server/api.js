// Requests to the server.

import { tr } from "../text/messages.js";

const TIMEOUT_MS = 10_000;

/** The server has said no, and asking again will not help. Any other error is worth a retry. */
export class Refusal extends Error {
  /** @param {number} status @param {string} [message] */
  constructor(status, message) {
    super(message ?? tr("The server refused that."));
    this.status = status;
  }
}

/**
 * Posts the body if there is one. Gives the answer's JSON, or null for "no change".
 * @template T
 * @param {string} address @param {object | null} body @param {Record<string, string>} headers
 * @returns {Promise<T>}
 */
export async function request(address, body = null, headers = {}) {
  const answer = await fetch(address, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { "Content-Type": "application/json", ...headers },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { ok, status } = answer;
  if (ok) return status === 204 ? /** @type {T} */ (null) : answer.json();
  if (status >= 500 || status === 429 || status === 408) throw new Error(`HTTP ${status}`);
  throw new Refusal(status, (await answer.json().catch(() => ({}))).error);
}
