// What a guest has around the board: the day's levels, the archive, their stats and the next puzzle.

import { openArchive } from "../lobby/archive.js";
import { addressOfNew, choices, nextAfter, readChoice } from "../lobby/choices.js";
import { addDays, isDay, mondayOf, showDate } from "../lobby/days.js";
import { addressOf, EXPRESS, LEVELS, levelName, RAILZ, showLevels, TRACKS_LEVELS } from "../lobby/levels.js";
import { openStats } from "../lobby/stats.js";
import { dropView } from "../offline/kept.js";
import { dropUnsent } from "../offline/unsent.js";
import { request } from "../server/api.js";
import { link, navigate } from "../shell/address.js";
import { button, byId, fill, html, iconButton, update } from "../shell/dom.js";
import { offerInMenu } from "../shell/menu.js";
import { clearLobby, showNotice } from "../shell/panel.js";
import { load, store } from "../shell/storage.js";
import { date, tr } from "../text/messages.js";
import { fetchDays, prefetch, viewOf, watchMidnight } from "./days.js";
import { guestStats } from "./record.js";
import {
  choiceUnder,
  playedGames,
  progressNow,
  puzzleKey,
  readSave,
  resultUnder,
  saveKey,
  setAside,
} from "./saves.js";
import { guestSource, NOT_OURS } from "./source.js";
import { bringFromLink, openTransfer } from "./transfer.js";

/** @import { Choice, Days, Lobby } from "../types.js" */

/** @param {URLSearchParams} address @param {AbortSignal} signal @returns {Promise<Lobby>} */
export async function openGuestLobby(address, signal) {
  const brought = address.get("bring");
  if (brought !== null) {
    history.replaceState(null, "", "./");
    bringFromLink(brought);
  }
  const days = await fetchDays();
  signal.throwIfAborted();
  clearLobby();
  const isLearnt = (/** @type {string} */ key) => progressNow()("lesson", key) === "done";
  offerInMenu("lobby", choices("api/guest/check", isLearnt));
  const choice = readChoice(address);
  if (!choice && address.get("level") !== EXPRESS) return openDay(address, days, signal);
  const refresh = () => showLevels(null, days.today, days.today, progressNow());
  refresh();
  const key = choice ? await keyFor(choice, address.has("again")) : expressKey(address.get("day"), days);
  signal.throwIfAborted();
  address.delete("again"); // or a reload would drop the finished game
  history.replaceState(null, "", `#${address}`);
  return { ...around(key, days), refresh, ending: (view) => ({ next: nextAfter(view) }) };
}

/** What is the same for every game of a guest's. @param {string} key @param {Days} days */
function around(key, days) {
  const [save, result] = [readSave(key), resultUnder(key)];
  const isOnlyAResult = save?.aside && !save.saved && result?.outcome === "finished";
  const afresh = () => {
    setAside(key);
    navigate(location.hash || "#");
  };
  return {
    source: guestSource(key, choiceUnder(key) ?? {}),
    remark: isOnlyAResult ? tr("You have solved this one already. That result stays in your stats.") : "",
    prefetch: () => prefetch(days),
    /** @type {Lobby["refused"]} */
    refused: ({ status }) =>
      status === NOT_OURS && [
        tr(
          "This server cannot read the game that you saved here. It is kept, and still counts in your stats.",
        ),
        button({}, afresh, tr("Start afresh")),
      ],
  };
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
    const progressOf = progressNow();
    showLevels(level, day, days.today, progressOf);
    const missedToday = day < days.today && (!pinned || openedOn < days.today);
    isNew &&= progressOf(day, level) === "new";
    update(byId("news"), [missedToday, isNew], () =>
      missedToday ? newDayOffer(level, days.today) : isNew && firstVisitOffer(),
    );
  }

  showDate(day, days.today);
  fill(
    byId("lobby-buttons"),
    iconButton("calendar", tr("Archive"), () => openArchive(days, day, level, async () => progressNow())),
    iconButton("stats", tr("Your stats"), () => openGuestStats(days.today)),
  );
  refresh();
  watchMidnight(days, refresh, signal);
  return {
    ...around(saveKey(day, level), days),
    ...(remark && { remark }),
    refresh,
    daysPuzzles: () => Promise.all(TRACKS_LEVELS.map((each) => viewOf(saveKey(day, each)))),
    ending: () => ({
      streak: level === RAILZ ? 0 : guestStats(days.today).streak,
      next: nextPuzzle(level, day, days),
    }),
  };
}

/** @param {string} today */
const openGuestStats = (today) =>
  openStats(
    guestStats(today),
    html(
      "p",
      { class: "small" },
      tr("Solve any puzzle on its own day to keep your streak. All this is kept only in this browser."),
    ),
    button({}, openTransfer, tr("Move to another browser")),
  );

/** The key of a lesson, practice or an entered puzzle, which is made ready to open.
 * @param {Choice} choice @param {boolean} again */
async function keyFor(choice, again) {
  const { lesson, practice, size, puzzle } = choice;
  const name = lesson ?? (practice ? [practice, size].join(" ").trim() : JSON.stringify(puzzle));
  const key = saveKey(lesson ? "lesson" : practice ? "practice" : "entered", name);
  const renew = again && resultUnder(key)?.outcome;
  if (practice && (renew || !load(puzzleKey(key)))) {
    showNotice(tr("Making a puzzle…"));
    store(puzzleKey(key), await request("api/guest/practice", choice));
  }
  if (renew) {
    store(key, null);
    dropUnsent(key);
    dropView(key);
  }
  return key;
}

/** This week's, unless a link names another. @param {string | null} asked @param {Days} days */
const expressKey = (asked, days) =>
  saveKey(mondayOf(asked && !faultIn(asked, days) ? asked : days.today), EXPRESS);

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
  return day && progressNow()(day, level) === "started" ? day : today;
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

/** The same day's next unfinished level, or else this level on the latest day that has it left.
 * @param {string} level @param {string} day @param {Days} days */
function nextPuzzle(level, day, { first, today }) {
  const progressOf = progressNow();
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
