// Posts a finished game's puzzle to the player's channel, as a race for the others.

import { causeOf } from "../server/api.js";
import { askFirst, openDialog } from "../shell/dialog.js";
import { html } from "../shell/dom.js";
import { tr } from "../text/messages.js";

/** @import { GameHost } from "../types.js" */

/** It asks first, because the channel is out of sight from here. @param {GameHost} host */
export function askToChallenge(host) {
  async function post() {
    const said = await host
      .ask("challenge", {})
      .then(() => tr("Your challenge is on its way to the channel, and is open for a day."), causeOf);
    openDialog(tr("Challenge"), html("p", {}, said));
  }
  const warning = tr(
    "This puzzle becomes a race for the others, in the channel where you opened this board.",
  );
  askFirst(tr("Post the challenge"), warning, post, { otherwise: tr("Not now"), kind: "primary" });
}
