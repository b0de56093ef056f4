// What a guest has around the board: the day's levels, the archive, their stats and the next puzzle.

import { addressOfNew, choices, nextAfter, readChoice } from "../lobby/choices.js";
import { addressOf, LEVELS, levelName, RAILZ, showLevels } from "../lobby/levels.js";
import { request } from "../server/api.js";
import { guestSource } from "../server/sources.js";
import { homeAddress, link } from "../shell/address.js";
import { byId, fill, html, iconButton, update } from "../shell/dom.js";
import { offerInMenu } from "../shell/menu.js";
import { clearLobby, showNotice } from "../shell/panel.js";
import { load, store } from "../shell/storage.js";
import { date, tr } from "../text/messages.js";
import { openArchive } from "./archive.js";
import { addDays, fetchDays, isDay, localDay } from "./days.js";
import { playedGames, progressOf, readSave, saveKey } from "./saves.js";
import { openStats, streaks } from "./stats.js";

/** @import { Choice, Lobby, Source } from "../types.js" */
/** @import { Days } from "./days.js" */

const MIDNIGHT_CHECK_MS = 30_000;

/** @param {URLSearchParams} address @param {AbortSignal} signal @returns {Promise<Lobby>} */
export async function openGuestLobby(address, signal) {
  const days = await fetchDays();
  signal.throwIfAborted();
  clearLobby();
  const isLearnt = (/** @type {string} */ key) => progressOf("lesson", key) === "done";
  offerInMenu("lobby", choices("api/guest/check", isLearnt));
  const choice = readChoice(address);
  if (!choice) return openDay(address, days, signal);
  showLevels(null, days.today, days.today, (level) => progressOf(days.today, level));
  const source = await sourceFor(choice, address.has("again"));
  signal.throwIfAborted();
  address.delete("again"); // or a reload would drop the finished game
  history.replaceState(null, "", `#${address}`);
  const link = choice.practice ? homeAddress() : location.href;
  return { source, ending: (view) => ({ link, next: nextAfter(view) }) };
}

/** @param {URLSearchParams} address @param {Days} days @param {AbortSignal} signal @returns {Lobby} */
function openDay(address, days, signal) {
  const level = LEVELS.find((name) => name === address.get("level")?.toLowerCase()) ?? LEVELS[0];
  const asked = address.get("day");
  const remark = asked === null ? "" : faultIn(asked, days);
  const openedOn = days.today;
  const pinned = remark || asked === openedOn ? null : asked;
  const day = pinned ?? dayInHand(level, openedOn);
  // Only another day's date stays in the address. Today's goes in the history's state, which a
  // reload keeps and a bookmark does not.
  history.replaceState({ day }, "", asked === pinned ? location.href : addressOf(level, day, day));

  let isNew = level !== RAILZ && playedGames().length === 0;

  function refresh() {
    showLevels(level, day, days.today, (each) => progressOf(day, each));
    const missedToday = day < days.today && (!pinned || openedOn < days.today);
    isNew &&= progressOf(day, level) === "new";
    update(byId("news"), [missedToday, isNew], () =>
      missedToday ? newDayOffer(level, days.today) : isNew && firstVisitOffer(),
    );
  }

  fill(
    byId("date"),
    date(day, { weekday: "short", day: "numeric", month: "short", year: yearStyle(day, days.today) }),
  );
  fill(
    byId("lobby-buttons"),
    iconButton("calendar", tr("Archive"), () => openArchive(days, day, level)),
    iconButton("stats", tr("Your stats"), () => openStats(days.today)),
  );
  refresh();
  watchMidnight(days, refresh, signal);
  return {
    source: guestSource(day, level, { day, level }),
    remark,
    refresh,
    ending: () => ({
      link: homeAddress() + addressOf(level, day),
      streak: level === RAILZ ? 0 : streaks(days.today).current,
      next: nextPuzzle(level, day, days),
    }),
  };
}

/** A lesson, practice or an entered puzzle.
 * @param {Choice} choice @param {boolean} again @returns {Promise<Source>} */
async function sourceFor(choice, again) {
  const { lesson, practice, puzzle } = choice;
  const name = lesson ?? practice ?? JSON.stringify(puzzle);
  const group = lesson ? "lesson" : practice ? "practice" : "entered";
  const renew = again && readSave(group, name)?.outcome;
  const kept = `${group}-puzzle ${name}`;
  if (practice && (renew || !load(kept))) {
    showNotice(tr("Making a puzzle…"));
    store(kept, await request("api/guest/practice", choice));
  }
  if (renew) store(saveKey(group, name), null);
  return guestSource(group, name, { ...choice, .../** @type {Choice | null} */ (load(kept)) });
}

/** @param {string} day @param {string} today */
const yearStyle = (day, today) => (day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric");

/** @param {string} asked @param {Days} days */
function faultIn(asked, { first, latest }) {
  if (!isDay(asked)) return tr("That link names a day that does not exist, so here is today's puzzle.");
  if (asked < first)
    return tr("The archive begins on {day}, so here is today's puzzle.", { day: date(first) });
  return asked > latest
    ? tr("The puzzle for {day} is not out yet, so here is today's.", { day: date(asked) })
    : "";
}

/** A reload after midnight brings back a half-done game. @param {string} level @param {string} today */
function dayInHand(level, today) {
  const day = history.state?.day;
  return day && progressOf(day, level) === "started" ? day : today;
}

function firstVisitOffer() {
  return [
    html("p", {}, tr("New here? Learn it in three moves.")),
    link(addressOfNew("lesson", "rules"), { class: "button primary" }, tr("Show me")),
  ];
}

/** @param {string} level @param {string} today */
function newDayOffer(level, today) {
  return [
    html("p", {}, tr("A new day's puzzles are out.")),
    link(addressOf(level, today, today), { class: "button primary" }, tr("Play today's")),
  ];
}

/** Keeps `days` up to date. It asks the server only once the guest's date has moved on.
 * @param {Days} days @param {() => void} onChange @param {AbortSignal} signal */
function watchMidnight(days, onChange, signal) {
  async function check() {
    if (document.hidden || localDay() <= days.today) return;
    Object.assign(days, await fetchDays().catch(() => days));
    if (!signal.aborted) onChange();
  }
  const timer = setInterval(check, MIDNIGHT_CHECK_MS);
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** The same day's next unfinished level, or else this level on the latest day that has it left.
 * @param {string} level @param {string} day @param {Days} days */
function nextPuzzle(level, day, { first, today }) {
  /** @param {string} day @param {string} level */
  const isOpen = (day, level) => ["new", "started"].includes(progressOf(day, level));
  const at = LEVELS.indexOf(level);
  const other = [...LEVELS.slice(at + 1), ...LEVELS.slice(0, at)].find((each) => isOpen(day, each));
  if (other)
    return { label: tr("Next: {level}", { level: levelName(other) }), address: addressOf(other, day, today) };
  for (let earlier = today; earlier >= first; earlier = addDays(earlier, -1)) {
    if (!isOpen(earlier, level)) continue;
    const label = tr("Next: {day}", { day: date(earlier, { day: "numeric", month: "short" }) });
    return { label, address: addressOf(level, earlier, today) };
  }
  return undefined;
}
