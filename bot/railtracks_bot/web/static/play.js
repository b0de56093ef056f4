// One game on the page: its actions go out through the outbox, and each answer is drawn.

import { RailzGame } from "./railz/game.js";
import { Outbox } from "./server/outbox.js";
import { byId } from "./shell/dom.js";
import { offerInMenu } from "./shell/menu.js";
import { clearPanel, showConnection, showNotice, showTime, showTitle } from "./shell/panel.js";
import { showResult } from "./shell/result.js";
import { tr } from "./text/messages.js";
import { TracksGame } from "./tracks/game.js";

/** @import { Game, GameHost, Lobby, View } from "./types.js" */

const TICK_MS = 250;

/** @param {View} view @param {GameHost} host @returns {Game} */
function gameFor(view, host) {
  return view.game === "railz" ? new RailzGame(view, host) : new TracksGame(view, host);
}

/** @param {Lobby} lobby @param {AbortSignal} visit */
export function play(lobby, visit) {
  const closing = new AbortController();
  const { signal } = closing;
  visit.addEventListener("abort", () => closing.abort());

  /** @type {Game | undefined} */
  let game;
  /** The page's own remark, which stands until the next action. */
  let remark = lobby.remark ?? "";

  /** @type {GameHost} */
  const host = {
    signal,
    send(action) {
      remark = "";
      outbox.send(action);
    },
    remark(text) {
      remark = text;
      draw();
    },
  };

  function draw() {
    const { view, pending } = outbox;
    if (!view) return;
    game ??= gameFor(view, host);
    game.show(view, pending);
    const warning = view.outcome ? "" : remark || view.refused;
    showTitle(view.title);
    showNotice(warning || game.notice(), Boolean(warning));
    showResult(view, game.result(), lobby.ending);
    offerInMenu(game.menu());
    lobby.refresh?.();
    tick();
  }

  function tick() {
    const { view, receivedAt } = outbox;
    if (!view || !game?.timed) return;
    showTime(view.seconds + (view.outcome ? 0 : (Date.now() - receivedAt) / 1000));
  }

  const outbox = new Outbox(lobby.source, signal, {
    change: draw,
    connection(up) {
      const down = game
        ? tr("No connection. Carry on: your moves are kept, and go when it is back.")
        : tr("Waiting for the server…");
      showConnection(up ? "" : down);
    },
    end(message) {
      closing.abort();
      showTitle(tr("Rail Tracks"));
      showConnection(message);
    },
  });

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    byId("table").hidden = true;
    offerInMenu([]);
    clearPanel();
  });
}
