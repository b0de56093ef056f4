// Trading a link from Discord for a pass, and saying whose game this is.

import { dropCopiesOf } from "../offline/kept.js";
import { navigate, readAddress } from "../shell/address.js";
import { askFirst } from "../shell/dialog.js";
import { button, byId, fill, html } from "../shell/dom.js";
import { tr } from "../text/messages.js";
import { Refusal, request } from "./api.js";
import { browserKey, currentPlayer, isInActivity, signedInAs, signOut, storePass } from "./identity.js";

/** @import { SignedIn } from "./identity.js" */

/** The address while a link is being traded, and after one was refused. It names nobody. */
const NOBODY = "#player=";

/** Kept until the server has answered, so that a link opened with no network is tried again.
 * @type {string | null} */
let waitingLink = null;

/** If the address holds a link, takes it out at once and trades it. Makes no request otherwise. */
export async function signIn() {
  // The last release's links say `pass`. Ignored, one would quietly open a guest's game.
  const link = readAddress().get("link") ?? readAddress().get("pass");
  if (link !== null) {
    waitingLink = link;
    history.replaceState(null, "", NOBODY);
  }
  if (waitingLink === null || location.hash !== NOBODY) return;
  try {
    /** @type {SignedIn & { game: number }} */
    const answer = await request("api/sign-in", { link: waitingLink, browser: browserKey() });
    waitingLink = null;
    storePass(answer);
    history.replaceState(null, "", `#player=${answer.player}&game=${answer.game}`);
  } catch (fault) {
    if (fault instanceof Refusal) waitingLink = null;
    fill(byId("player"));
    throw fault;
  }
}

/** Says whose game this is. Refuses an address that was copied from another browser. */
export function showPlayer() {
  const player = currentPlayer();
  const signedIn = signedInAs(player);
  fill(byId("player"), signedIn && !isInActivity() && playingAs(signedIn));
  if (player !== null && !signedIn)
    throw new Refusal(
      401,
      tr(
        "A game from Discord opens only in the browser that first used its link. For your own link, type /railtracks today in Discord and press Open board.",
      ),
    );
}

/** @param {SignedIn} signedIn */
function playingAs({ player, name }) {
  const leave = () => {
    signOut(player);
    dropCopiesOf(player);
    navigate(NOBODY);
  };
  const ask = () =>
    askFirst(tr("Sign out"), tr("This browser will stop playing as {name}.", { name }), leave);
  return [html("span", {}, tr("Playing as {name}", { name })), button({}, ask, tr("Not you?"))];
}
