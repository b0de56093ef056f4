// Opens the game that the address names, and keeps the page in step with it.

import { openLobby } from "./lobby.js";
import { Outbox } from "./outbox.js";
import { byId, clearPanel, say, showPanel, showTime, watchButtons } from "./panel.js";
import { Railz } from "./railz.js";
import { Refusal, playerSource } from "./sources.js";
import { flipTheme } from "./theme.js";
import { Tracks } from "./tracks.js";

const FIRST_STEPS = "Drag to lay one line from A to B. Each number counts the track in its row or column.";
const OFFLINE = "No connection. Carry on: your moves are kept, and go when it is back.";

let visit = new AbortController(), outbox = null;

function close() {
  visit.abort();
  outbox = null;
  byId("table").hidden = true;
  byId("board").removeAttribute("class");
  clearPanel();
}

function end(message) {
  close();
  say("connection", message);
}

function play({ source, tick }, signal) {
  let game = null;
  const change = () => {
    const { view, pending } = outbox, railz = view.game === "railz";
    game ??= new (railz ? Railz : Tracks)(view, (deed) => outbox.send(deed), signal);
    game.show(view, pending);
    showPanel(view, pending, railz ? Railz.notice(view) : view.version ? view.notice : FIRST_STEPS);
    tick?.();
  };
  const connection = (up) => say("connection", up ? "" : game ? OFFLINE : "Waiting for the server…");
  outbox = new Outbox(source, { change, connection, end }, signal);
}

async function open() {
  close();
  const { signal } = (visit = new AbortController());
  const chosen = new URLSearchParams(location.hash.slice(1));
  try {
    const table = chosen.has("pass") ? { source: playerSource(chosen.get("pass")) } : await openLobby(chosen);
    if (!signal.aborted) play(table, signal);
  } catch (fault) {
    if (fault instanceof Refusal) return end("To play here, open a game in Discord and press Open board.");
    say("connection", "Waiting for the server…");
    setTimeout(() => signal.aborted || open(), 2000);
  }
}

watchButtons((deed) => outbox?.send(deed));
byId("theme").onclick = flipTheme;
setInterval(() => showTime(outbox?.view), 250);
addEventListener("hashchange", open);
open();
