// Opens the game that the address names, and opens another when the address changes.

import { openGuestLobby } from "./guest/lobby.js";
import { openPlayerLobby } from "./lobby/player.js";
import { installForOffline } from "./offline/install.js";
import { dropOldViews } from "./offline/kept.js";
import { play } from "./play.js";
import { Refusal, request } from "./server/api.js";
import { currentPlayer } from "./server/identity.js";
import { showPlayer, signIn } from "./server/sign-in.js";
import { fetchWords, site } from "./server/words.js";
import { onNavigate, readAddress, takeSharedAddress } from "./shell/address.js";
import { byId, fill, iconButton } from "./shell/dom.js";
import { openHelp } from "./shell/help.js";
import { openMenu } from "./shell/menu.js";
import { clearLobby, clearPanel, showConnection, showTitle } from "./shell/panel.js";
import { applySettings } from "./shell/settings.js";
import { tr } from "./text/messages.js";

const RETRY_MS = 2000;

/** Aborting it closes the game on show, and removes all that it put on the page. */
let visit = new AbortController();
let hasWords = false;

/** Writes what is on every screen, as soon as the language is known. @param {AbortSignal} signal */
async function writeFrame(signal) {
  if (!hasWords) await fetchWords();
  hasWords = true;
  signal.throwIfAborted();
  fill(
    byId("page-buttons"),
    iconButton("help", tr("How to play"), openHelp),
    iconButton("more", tr("More"), openMenu),
  );
  if (location.pathname.endsWith("/help.html")) {
    history.replaceState(null, "", `./${location.hash}`);
    openHelp();
  }
}

/** @param {AbortSignal} signal */
async function openLobby(signal) {
  const [player, address] = [currentPlayer(), readAddress()];
  if (player === null && !site.guests)
    throw new Refusal(401, tr("To play here, open a game in Discord and press Open board."));
  const code = address.get("code");
  if (code !== null) {
    address.delete("code");
    address.set("puzzle", JSON.stringify(await request(`api/puzzle?${new URLSearchParams({ code })}`)));
    signal.throwIfAborted();
  }
  return player === null ? openGuestLobby(address, signal) : openPlayerLobby(player, address, signal);
}

async function open() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showConnection("");
  scrollTo(0, 0);
  try {
    await signIn().finally(() => writeFrame(signal));
    showPlayer();
    const lobby = await openLobby(signal);
    if (!signal.aborted) play(lobby, signal);
  } catch (fault) {
    if (signal.aborted) return;
    clearPanel();
    if (!(fault instanceof Refusal)) {
      showConnection(tr("Waiting for the server…"));
      setTimeout(() => signal.aborted || open(), RETRY_MS);
      return;
    }
    showTitle(tr("Rail Tracks"));
    if (fault.status === 401) clearLobby();
    showConnection(fault.message);
  }
}

applySettings();
dropOldViews();
if (new URLSearchParams(location.search).has("frame_id")) {
  const { enterActivity } = await import("./activity/enter.js");
  await enterActivity();
} else {
  takeSharedAddress();
  installForOffline();
}
onNavigate(open);
open();
