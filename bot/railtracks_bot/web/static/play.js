// One game on the page: its actions go out through the outbox, and each answer is drawn.

import { RailzGame } from "./railz/game.js";
import { causeOf } from "./server/api.js";
import { Outbox } from "./server/outbox.js";
import { byId } from "./shell/dom.js";
import { offerInMenu } from "./shell/menu.js";
import { clearPanel, noteLoss, showConnection, showNotice, showTime, showTitle } from "./shell/panel.js";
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
  /** Why the last action did less than was meant. It stands until the next. */
  let remark = lobby.remark ?? "";

  /** @type {GameHost} */
  const host = {
    signal,
    get online() {
      return outbox.online;
    },
    send(action) {
      remark = "";
      outbox.send(action);
    },
    remark(text) {
      remark = text;
      draw();
    },
    ask: lobby.source.ask,
    setAutoCross: (on) =>
      lobby.source.setAutoCross(on).then(
        () => outbox.look("all"),
        (fault) => host.remark(causeOf(fault)),
      ),
  };

  function draw() {
    const { view, pending, online } = outbox;
    showConnection(online ? "" : offlineNotice(game));
    if (!view) return;
    game ??= gameFor(view, host);
    game.show(view, pending);
    const warning = view.outcome ? "" : remark || view.warning;
    showTitle(view.title);
    showNotice(warning || game.notice(), Boolean(warning));
    showResult(view, game.result(), lobby.ending, host);
    offerInMenu("game", game.menu());
    lobby.refresh?.(view);
    tick();
  }

  function tick() {
    const { view, receivedAt } = outbox;
    if (!view || !game?.timed) return;
    const since = view.outcome ? 0 : (Date.now() - receivedAt) / 1000;
    showTime(Math.min(view.seconds + since, view.pausesAt ?? Infinity));
  }

  const outbox = new Outbox(lobby.source, signal, {
    change: draw,
    refused(action, view) {
      const kept = view.stale ? game?.salvage?.(action, view) : undefined;
      // A player who has gone on since would clear a remark before they saw it.
      if (kept || view.outcome || outbox.pending.length > 1) noteLoss(kept?.note ?? view.refused ?? "");
      else remark = view.refused ?? "";
      return kept?.actions ?? [];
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
    offerInMenu("game", []);
    clearPanel();
  });
}

/** @param {Game} [game] */
function offlineNotice(game) {
  if (!game) return tr("Waiting for the server…");
  return game.playsOffline
    ? tr("No connection. Carry on: your moves are kept, and go when it is back.")
    : tr("No connection. You can play on when it is back.");
}
