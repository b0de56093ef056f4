// Sends the actions that wait for games which are not on show, whoever's they are.

import { sourceUnder } from "../guest/source.js";
import { passOf } from "../server/identity.js";
import { Outbox } from "../server/outbox.js";
import { playerSource } from "../server/player-source.js";
import { site } from "../server/words.js";
import { noteLoss } from "../shell/panel.js";
import { tr } from "../text/messages.js";
import { keptUnder } from "./kept.js";
import { allUnsent } from "./unsent.js";

/** Another tab may have left some since the last look. */
const LOOK_EVERY_MS = 15_000;

/**
 * Gives a way to look again at once.
 * @param {(key: string) => boolean} isOnShow That game's own outbox sends its actions.
 * @param {() => void} onSent @param {AbortSignal} signal
 */
export function catchUp(isOnShow, onSent, signal) {
  /** The games being sent, and those that the server has refused. @type {Set<string>} */
  const taken = new Set();

  /** @param {string} key */
  function send(key) {
    const source = sourceFor(key);
    if (!source) return;
    taken.add(key);
    const done = new AbortController();
    const outbox = new Outbox(source, AbortSignal.any([signal, done.signal]), {
      change() {
        if (!outbox.hasAnswer || outbox.pending.length) return;
        done.abort();
        taken.delete(key);
        onSent();
      },
      refused: (note) => note && noteLoss(tr("{puzzle}: {note}", { puzzle: outbox.view?.title ?? "", note })),
      end: () => done.abort(),
    });
  }

  function look() {
    if (signal.aborted) return;
    for (const key of allUnsent().keys()) if (!taken.has(key) && !isOnShow(key)) send(key);
  }

  const timer = setInterval(look, LOOK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("online", look, { signal });
  return look;
}

/** Null if this browser cannot speak for the game's player just now. @param {string} key */
function sourceFor(key) {
  const kept = keptUnder(key);
  if (!kept?.player) return site.guests ? sourceUnder(key) : null;
  const { id, level, day } = kept.view;
  return passOf(kept.player) === null ? null : playerSource(kept.player, id ?? { level, day }, kept);
}
