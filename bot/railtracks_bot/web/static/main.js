// Opens the game that the address names, and opens another when the address changes.

import { openGuestLobby } from "./guest/lobby.js";
import { openPlayerLobby } from "./lobby/player.js";
import { play } from "./play.js";
import { Refusal } from "./server/api.js";
import { currentPass } from "./server/identity.js";
import { showPlayer, signIn } from "./server/sign-in.js";
import { fetchWords } from "./server/words.js";
import { onNavigate, readAddress } from "./shell/address.js";
import { byId, iconButton } from "./shell/dom.js";
import { openHelp } from "./shell/help.js";
import { openMenu } from "./shell/menu.js";
import { clearLobby, clearPanel, showConnection, showTitle } from "./shell/panel.js";
import { applyTheme } from "./shell/theme.js";
import { tr } from "./text/messages.js";

const RETRY_MS = 2000;

/** Aborting it closes the game on show, and removes all that it put on the page. */
let visit = new AbortController();

/** What is done once, as soon as the language is known. @param {AbortSignal} signal */
async function start(signal) {
  if (byId("page-buttons").hasChildNodes()) return;
  await fetchWords();
  signal.throwIfAborted();
  byId("page-buttons").append(
    iconButton("help", tr("How to play"), openHelp),
    iconButton("more", tr("More"), openMenu),
  );
  if (location.pathname.endsWith("/help.html")) {
    history.replaceState(null, "", `./${location.hash}`);
    openHelp();
  }
}

async function open() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showConnection("");
  scrollTo(0, 0);
  try {
    await signIn().finally(() => start(signal));
    showPlayer();
    const openLobby = currentPass() === null ? openGuestLobby : openPlayerLobby;
    const lobby = await openLobby(readAddress(), signal);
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
    if (fault.status === 401 || fault.status === 404) clearLobby();
    const noGuests = tr("To play here, open a game in Discord and press Open board.");
    showConnection(fault.status === 404 ? noGuests : fault.message);
  }
}

applyTheme();
if (new URLSearchParams(location.search).has("frame_id")) {
  const { enterActivity } = await import("./activity/enter.js");
  await enterActivity();
}
onNavigate(open);
open();
