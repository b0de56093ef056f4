// The end of a game: how it went, sharing it, and what to play next.

import { addressOfNew } from "../lobby/choices.js";
import { resultAddress } from "../lobby/links.js";
import { raceResult } from "../lobby/race-result.js";
import { topics } from "../server/words.js";
import { allOf, tr, trn } from "../text/messages.js";
import { link } from "./address.js";
import { button, byId, html, update } from "./dom.js";
import { resultActions } from "./result-actions.js";
import { shareButton } from "./share.js";

/** @import { Ending, GameHost, Result, TracksView, View } from "../types.js" */

/** @param {View} view @param {Result | null} result @param {(view: View) => Ending} ending
 * @param {GameHost | null} host Null until the server has heard of the result. */
export function showResult(view, result, ending, host) {
  const card = byId("result");
  card.classList.toggle("won", Boolean(result?.summary));
  if (!result) return update(card, "", () => null);
  const { heading, summary, more } = result;
  const { next, streak = view.ranked?.streak } = ending(view);
  const points = view.game === "tracks" && view.ranked?.points;
  const [place, among] = view.ranked?.place ?? [];
  const servers = view.ranked?.servers ?? 0;
  const facts = [
    points && trn("{count} point", "{count} points", points),
    place && among && tr("Place {place} of {among} in your server", { place, among }),
    servers > 1 && trn("Counts in {count} server", "Counts in {count} servers", servers),
    streak && trn("{count}-day streak", "{count}-day streak", streak),
  ].filter((fact) => typeof fact === "string");
  const shared = [tr("🚂 Rail Tracks · {puzzle}", { puzzle: view.title }), summary, resultAddress(view)]
    .join("\n")
    .trim();
  const actions = [more, ...(host ? resultActions(view, host) : [])].flatMap((action) => action ?? []);
  update(card, [result, actions, facts, next, view.league, view.note, view.credits, view.race], () => [
    html("h2", {}, heading),
    summary && html("p", {}, summary),
    summary &&
      facts.length > 0 &&
      html(
        "ul",
        { class: "facts" },
        facts.map((fact) => html("li", {}, fact)),
      ),
    view.race && raceResult(view.race, Boolean(summary)),
    view.credits && html("p", {}, view.credits),
    view.league && html("p", {}, `🚉 ${view.league}`),
    view.note && html("p", { class: "small" }, view.note),
    html(
      "div",
      { class: "row" },
      next && link(next.address, { class: "button primary" }, next.label),
      summary && shareButton(shared, tr("Share")),
      actions.map(({ run, label }) => button({}, run, label)),
    ),
    view.game === "tracks" && practiceOffer(view),
  ]);
}

/** @param {TracksView} view */
function practiceOffer({ helpedWith, level }) {
  const keys = Object.keys(helpedWith);
  if (!keys.length) return null;
  const helped = tr("Hints helped with {topics}.", { topics: allOf(keys.map((key) => topics[key])) });
  const label = tr("Practise: {topic}", { topic: topics[keys[0]] });
  return [
    html("p", { class: "small helped" }, helped),
    // After practice on that very topic, the first button offers the same.
    keys[0] !== level && link(addressOfNew("practice", keys[0]), { class: "button" }, label),
  ];
}
