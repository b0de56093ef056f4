// Opens the game that the address names, and opens another when the address changes.

import { closeGuestLobby, openGuestLobby } from "./guest/lobby.js";
import { play } from "./play.js";
import { Refusal } from "./server/api.js";
import { playerSource } from "./server/sources.js";
import { homeAddress, onNavigate, readAddress } from "./shell/address.js";
import { byId, iconButton } from "./shell/dom.js";
import { openHelp } from "./shell/help.js";
import { openMenu } from "./shell/menu.js";
import { showConnection } from "./shell/panel.js";
import { applyTheme } from "./shell/theme.js";
import { chooseLanguage, tr } from "./text/messages.js";

/** @import { Lobby } from "./types.js" */

const RETRY_MS = 2000;

/** Aborting it closes the game on show, and removes all that it put on the page. */
let visit = new AbortController();

/** @param {AbortSignal} signal @returns {Promise<Lobby>} */
async function openLobby(signal) {
  const address = readAddress();
  const pass = address.get("pass");
  if (pass === null) return openGuestLobby(address, signal);
  closeGuestLobby();
  // The address holds the pass, so it must never be what the player shares.
  return { source: playerSource(pass), ending: () => ({ link: homeAddress() }) };
}

async function open() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showConnection("");
  try {
    const lobby = await openLobby(signal);
    if (!signal.aborted) play(lobby, signal);
  } catch (fault) {
    if (signal.aborted) return;
    if (fault instanceof Refusal) {
      showConnection(tr("To play here, open a game in Discord and press Open board."));
    } else {
      showConnection(tr("Waiting for the server…"));
      setTimeout(() => signal.aborted || open(), RETRY_MS);
    }
  }
}

applyTheme();
document.documentElement.lang = await chooseLanguage(navigator.languages);
byId("page-buttons").append(
  iconButton("help", tr("How to play"), openHelp),
  iconButton("more", tr("More"), openMenu),
);
if (location.pathname.endsWith("/help.html")) {
  history.replaceState(null, "", `./${location.hash}`);
  openHelp();
}
onNavigate(open);
open();
