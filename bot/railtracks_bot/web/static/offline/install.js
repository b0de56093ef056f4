// Installs worker.js, which keeps the page's files, and moves to a new version when there is one.

import { isAllStored } from "../shell/storage.js";

/** How long the player must have left the page alone before it reloads. */
const QUIET_MS = 2000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** The browser looks by itself only when the page loads, and a tab can stay open for weeks. */
export async function checkForUpdate() {
  try {
    await registration?.update();
  } catch {
    // If another site has taken this address, the kept page would hide it for ever.
    const answer = await fetch("worker.js").catch(() => null);
    if (answer?.status === 404) await registration?.unregister();
  }
}

/** Browsers allow this only over HTTPS, and not when storage is blocked. The page plays without it. */
export async function installForOffline() {
  try {
    const { serviceWorker } = navigator;
    let wasServed = serviceWorker.controller !== null;
    serviceWorker.addEventListener("controllerchange", () => {
      if (wasServed) reloadWhenQuiet();
      wasServed = true;
    });
    document.addEventListener("visibilitychange", () => document.hidden || checkForUpdate());
    addEventListener("online", checkForUpdate);
    // By then the files are in the browser's own cache, and the worker copies them from there.
    await document.fonts.ready;
    registration = await serviceWorker.register("worker.js");
    if (wasServed) await checkForUpdate();
  } catch {}
}

/** Every action is stored as it is made, so a reload can lose only a drag under way or a dialog. */
function reloadWhenQuiet() {
  let usedAt = 0;
  for (const kind of ["pointerdown", "pointermove", "keydown"])
    addEventListener(kind, () => (usedAt = performance.now()), { capture: true });
  setInterval(() => {
    const isBusy =
      performance.now() - usedAt < QUIET_MS || document.querySelector("dialog[open], #board.pressed");
    if (!isBusy && isAllStored()) location.reload();
  }, QUIET_MS / 4);
}
