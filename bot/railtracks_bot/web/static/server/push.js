// A WebSocket on which the server sends a game whenever it changes.

import { chosenLanguage } from "../text/messages.js";
import { currentPass } from "./identity.js";

/** @import { Watcher } from "../types.js" */

/** The server sends something every 30 seconds. */
const LONGEST_SILENCE_MS = 45_000;
const LONGEST_RETRY_MS = 8000;

/**
 * Each failure calls `look`, so behind a proxy that passes no WebSockets the board still keeps up.
 * A hidden tab holds no connection.
 * @param {number | undefined} game @param {Watcher} on @param {AbortSignal} signal
 */
export function watchGame(game, on, signal) {
  const address = new URL("api/push", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;

  /** @param {() => void} run @param {number} milliseconds */
  function next(run, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  }

  function disconnect() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function fail() {
    disconnect();
    on.look();
    // At random, so that after a restart the boards do not all come back at once.
    next(connect, Math.min(1000 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2));
  }

  function connect() {
    disconnect();
    if (document.hidden || signal.aborted) return;
    const subscription = JSON.stringify({ pass: currentPass(), game, language: chosenLanguage() });
    socket = new WebSocket(address);
    socket.onopen = () => socket?.send(subscription);
    socket.onclose = fail;
    socket.onmessage = ({ data }) => {
      failures = 0;
      next(fail, LONGEST_SILENCE_MS);
      const view = JSON.parse(data);
      if (view) on.view(view);
    };
    next(fail, LONGEST_SILENCE_MS);
  }

  addEventListener("online", connect, { signal });
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", disconnect);
  connect();
}
