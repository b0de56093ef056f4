// Answers that the page needs before it can show a board. The last one stands in for a new one.

import { Refusal } from "../server/api.js";
import { load, store } from "../shell/storage.js";

/** On a weak signal a request can hang for much longer than a player would wait. */
const WAIT_MS = 1200;

/**
 * Gives the server's answer or, if that fails or is slow, the one that it gave last.
 * @template T @param {string} name @param {Promise<T>} asked @returns {Promise<T>}
 */
export function remembered(name, asked) {
  /** @type {T | null} */
  const last = load(`answer ${name}`);
  const fresh = asked.then((answer) => {
    store(`answer ${name}`, answer);
    return answer;
  });
  if (last === null) return fresh;
  return new Promise((resolve, reject) => {
    setTimeout(resolve, WAIT_MS, last);
    fresh.then(resolve, (fault) => (fault instanceof Refusal ? reject(fault) : resolve(last)));
  });
}
