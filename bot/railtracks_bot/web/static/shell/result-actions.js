// The buttons that follow Share in a game's result.

import { askToChallenge } from "../lobby/challenge.js";
import { openReview } from "../review/review.js";
import { tr, trc } from "../text/messages.js";

/** @import { GameHost, ResultAction, View } from "../types.js" */

/** Each gives its button, or null where it does not apply.
 * @type {((view: View, host: GameHost) => ResultAction | null)[]} */
const OFFERS = [
  (view, host) =>
    view.game === "tracks" && view.line && !view.race?.open
      ? { label: tr("Review"), run: () => openReview(view.puzzle, host) }
      : null,
  (view, host) =>
    view.canChallenge ? { label: trc("a button", "Challenge"), run: () => askToChallenge(host) } : null,
];

/** @param {View} view @param {GameHost} host */
export const resultActions = (view, host) => OFFERS.map((offer) => offer(view, host));
