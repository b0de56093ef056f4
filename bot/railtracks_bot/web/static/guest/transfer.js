// Carrying a guest's games to another browser. A file holds them whole. A link has room for every
// result, but for the boards of only the latest games in hand.

import { dropView } from "../offline/kept.js";
import { allUnsent } from "../offline/unsent.js";
import { homeAddress, navigate } from "../shell/address.js";
import { askFirst, openDialog } from "../shell/dialog.js";
import { button, html } from "../shell/dom.js";
import { shareButton } from "../shell/share.js";
import { askToKeepStorage, isAllStored, load, store } from "../shell/storage.js";
import { tr, trn } from "../text/messages.js";
import { allSaves, choiceUnder, gamesIn, puzzleKey, readSave, worth } from "./saves.js";

/** @import { Save } from "./saves.js" */

/**
 * A stored format. `puzzle` is what a practice game is played on.
 * @typedef {{ railtracks: 1, games: Record<string, { saves: Save[], puzzle?: object }> }} Bundle
 */

const BOARDS_IN_A_LINK = 5;
const MOST_BYTES = 10_000_000;

export async function openTransfer() {
  const picker = html("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => picker.files?.[0] && offerToMerge(picker.files[0].stream()));
  const address = `${homeAddress()}#bring=${await packed(bundle(BOARDS_IN_A_LINK))}`;
  openDialog(
    tr("Move to another browser"),
    html(
      "p",
      {},
      tr("Open the link there, or load the file. Its games are added to the ones already there."),
    ),
    html(
      "div",
      { class: "row" },
      shareButton(address, tr("Send a link")),
      button({}, saveFile, tr("Save a file")),
      button({}, () => picker.click(), tr("Load a file")),
    ),
    html(
      "p",
      { class: "small" },
      tr("Both carry your streak, stats and games in hand. The file also keeps each finished board."),
    ),
    picker,
  );
}

/** @param {number} [boards] How many games in hand keep their boards. Without it, all games do.
 * @returns {Bundle} */
function bundle(boards) {
  /** @type {Bundle["games"]} */
  const games = {};
  // Days come first, and the latest of them first.
  const order = (/** @type {string} */ key) => (/^\d/.test(key) ? `z${key}` : key);
  for (const [key, save] of [...allSaves()].sort(([one], [other]) =>
    order(other).localeCompare(order(one)),
  )) {
    const saves = gamesIn(save).flatMap(({ applied, last, saved, ...result }) => {
      if (boards === undefined || (!result.outcome && boards-- > 0)) return { ...result, saved };
      return result.outcome ? result : [];
    });
    if (saves.length) games[key] = { saves, puzzle: load(puzzleKey(key)) ?? undefined };
  }
  return { railtracks: 1, games };
}

function saveFile() {
  const href = URL.createObjectURL(new Blob([JSON.stringify(bundle())], { type: "application/json" }));
  html("a", { href, download: "rail-tracks-games.json" }).click();
}

/** Hexadecimal would be safe too, but half as long again. @param {Bundle} data */
async function packed(data) {
  const stream = new Blob([JSON.stringify(data)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text What follows `bring=` in a link. */
export function bringFromLink(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    offerToMerge(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  } catch {
    sayUnreadable();
  }
}

const sayUnreadable = () =>
  openDialog(
    tr("Move to another browser"),
    html(
      "p",
      {},
      tr(
        "That is not a whole Rail Tracks link or file, so nothing was changed. Make a new one in the other browser.",
      ),
    ),
  );

/** It asks first, since anyone can send a link. @param {ReadableStream<Uint8Array>} stream */
async function offerToMerge(stream) {
  const games = await gamesFrom(stream).catch(() => null);
  if (!games) return sayUnreadable();
  const question = trn(
    "Add {count} game to this browser? Nothing here is replaced.",
    "Add {count} games to this browser? Nothing here is replaced.",
    games.length,
  );
  const run = () => {
    for (const { key, saves, puzzle } of games) merge(key, saves, puzzle);
    askToKeepStorage();
    navigate(location.hash || "#");
    if (isAllStored()) openDialog(tr("Move to another browser"), html("p", {}, tr("Your games are here.")));
  };
  askFirst(tr("Add the games"), question, run, { otherwise: tr("Not now"), kind: "primary" });
}

/** Throws unless all of it is well formed. @param {ReadableStream<Uint8Array>} stream */
async function gamesFrom(stream) {
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      next.enqueue(chunk);
    },
  });
  /** @type {Bundle} */
  const { railtracks, games } = await new Response(stream.pipeThrough(limited)).json();
  return Object.entries(games).map(([key, { saves, puzzle }]) => {
    if (railtracks !== 1 || !choiceUnder(key)) throw new TypeError();
    return { key, puzzle, saves: saves.map(checked) };
  });
}

/** @param {Save} save @returns {Save} */
function checked({ saved, version, outcome, seconds, railzScore, helpedWith, late }) {
  const numbers = [version, seconds ?? 0, railzScore ?? 0, ...Object.values(helpedWith ?? {})];
  const texts = [saved ?? "", outcome ?? ""];
  if (!numbers.every(Number.isFinite) || texts.some((text) => typeof text !== "string"))
    throw new TypeError();
  return { saved, version, outcome, seconds, railzScore, helpedWith, late: Boolean(late) };
}

/** The game that has come furthest is the one that opens, and the others are set aside.
 * @param {string} key @param {Save[]} brought @param {object} [puzzle] */
function merge(key, brought, puzzle) {
  const own = gamesIn(readSave(key));
  const isPlaying = allUnsent().has(key);
  if (puzzle && !own.length && !isPlaying) store(puzzleKey(key), puzzle);
  const isSamePuzzle = JSON.stringify(puzzle ?? null) === JSON.stringify(load(puzzleKey(key)));
  /** @param {Save} game */
  const isNew = ({ saved, outcome, seconds }) =>
    !own.some((each) =>
      saved ? each.saved === saved : each.outcome === outcome && each.seconds === seconds,
    );
  const added = brought.filter(isNew);
  if (!added.length) return;
  // Actions that wait were made on this browser's board, so that board must stay.
  const playable = [...own, ...(isPlaying || !isSamePuzzle ? [] : added)].filter((game) => game.saved);
  const furthest = playable.toSorted(
    (one, other) => worth(other) - worth(one) || other.version - one.version,
  );
  const first = isPlaying ? playable[0] : furthest[0];
  const aside = [...own, ...added].filter((game) => game !== first);
  store(key, { ...(first ?? { version: 0, outcome: null }), aside: aside.length ? aside : undefined });
  if (first && first !== own[0]) dropView(key);
}
