// One game on the page: its actions go out through the outbox, and each answer is drawn.

import { catchUp } from "./offline/catch-up.js";
import { Clock } from "./offline/clock.js";
import { checkForUpdate } from "./offline/install.js";
import { RailzGame } from "./railz/game.js";
import { causeOf } from "./server/api.js";
import { Outbox } from "./server/outbox.js";
import { byId } from "./shell/dom.js";
import { offerInMenu } from "./shell/menu.js";
import { clearPanel, noteLoss, showConnection, showNotice, showTime, showTitle } from "./shell/panel.js";
import { showResult } from "./shell/result.js";
import { isAllStored } from "./shell/storage.js";
import { tr } from "./text/messages.js";
import { TracksGame } from "./tracks/game.js";
import { withWin } from "./tracks/pending.js";
import { offerCopies } from "./tracks/print.js";

/** @import { Game, GameHost, Lobby, View } from "./types.js" */

const TICK_MS = 250;

/** @param {View} view @param {GameHost} host @returns {Game} */
function gameFor(view, host) {
  return view.game === "railz" ? new RailzGame(view, host) : new TracksGame(view, host);
}

/** @param {Lobby} lobby @param {AbortSignal} visit */
export function play(lobby, visit) {
  const closing = new AbortController();
  const signal = AbortSignal.any([visit, closing.signal]);

  /** @type {Game | undefined} */
  let game;
  /** @type {Clock | undefined} */
  let clock;
  /** The server's view, or the win that it has yet to hear of. @type {View | undefined} */
  let shown;
  /** The last view that the clock was set by. @type {View | undefined} */
  let followed;
  let isWatching = false;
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
      outbox.send({ ...action, clock: clock?.act() });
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

  const outbox = new Outbox(lobby.source, signal, {
    change() {
      draw();
      if (outbox.hasAnswer && !isWatching) startWatching();
    },
    refused(note, isLatest) {
      // A player who has gone on since would clear a remark before they saw it.
      if (isLatest) remark = note;
      else noteLoss(note);
    },
    end(refusal) {
      closing.abort();
      showTitle(tr("Rail Tracks"));
      const kept = outbox.pending.length > 0 && refusal.status !== 410 && tr("Your unsent moves are kept.");
      showConnection(lobby.refused?.(refusal) || [refusal.message, kept]);
      checkForUpdate();
      sendOthers();
    },
  });

  // Until the game on show has a view its key is unknown, so it could be any of those that wait.
  const isOnShow = (/** @type {string} */ key) =>
    outbox.view ? key === outbox.view.key : outbox.online && !signal.aborted;
  const sendOthers = catchUp(isOnShow, () => lobby.refresh?.(shown), visit);

  function startWatching() {
    isWatching = true;
    lobby.source.watch({ look: () => outbox.look(), view: (view) => outbox.push(view) }, signal);
    sendOthers();
    lobby.prefetch().then(sendOthers, () => {}); // the next game that opens tries again
  }

  function draw() {
    const { view, pending, receivedAt } = outbox;
    if (!view) {
      if (!outbox.online) showTitle(tr("Rail Tracks"));
      return showConnection(outbox.online ? "" : tr("Waiting for the server…"));
    }
    clock ??= new Clock(view, receivedAt, signal);
    if (outbox.hasAnswer && !pending.length && view !== followed) {
      clock.follow(view);
      followed = view;
    }
    shown = view.game === "tracks" ? withWin(view, pending) : view;
    game ??= gameFor(shown, host);
    game.show(shown, pending);
    const warning = shown.outcome ? "" : remark || shown.warning;
    showTitle(shown.title);
    showConnection(connectionNote(game, view));
    showNotice(warning || game.notice(), Boolean(warning));
    lobby.refresh?.(shown);
    showResult(shown, game.result(), lobby.ending, view.outcome ? host : null);
    offerInMenu("game", game.menu());
    tick();
  }

  /** What stands between the player and a saved game, if anything. @param {Game} game @param {View} view */
  function connectionNote(game, view) {
    const isKeptHere = lobby.source.player === null || !outbox.online;
    if (isKeptHere && !isAllStored())
      return tr(
        "This browser's storage is blocked or full. What you play now is lost when you close the page.",
      );
    if (outbox.online) return "";
    if (view.outcome) return tr("No connection.");
    if (!game.playsOffline) return tr("No connection. You can play on when it is back.");
    const carryOn = shown?.outcome
      ? tr("No connection. Your result is kept, and goes when it is back.")
      : tr("No connection. Carry on: your moves are kept, and go when it is back.");
    return [carryOn, lobby.whatCounts?.(view)];
  }

  function tick() {
    if (!shown || !clock || !game?.timed) return;
    const closesIn = shown.outcome ? undefined : (shown.race?.secondsLeft ?? undefined);
    const left = closesIn && closesIn - (Date.now() - outbox.receivedAt) / 1000;
    showTime(shown.outcome ? shown.seconds : clock.seconds, left);
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    byId("table").hidden = true;
    offerInMenu("game", []);
    clearPanel();
  });
  offerCopies(() => shown, lobby, signal);
  draw();
}
