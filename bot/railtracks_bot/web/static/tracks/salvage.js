// What can be kept of an action that was refused because the board had changed.

import { allOf, tr } from "../text/messages.js";
import { isEmpty } from "./history.js";
import { EDITS, preview } from "./pending.js";
import { cellsUnder, pairsOf } from "./position.js";

/** @import { Action, Cell, Salvage, TracksView } from "../types.js" */

const CELLS_NAMED = 6;

/** For an action that the game has moved on from: the part that still does only what was meant.
 * @param {Action} action @param {TracksView} view @returns {Salvage} */
export function salvage(action, view) {
  const { do: kind, cells = [], change: meant } = action;
  if (!meant || !EDITS.includes(kind)) return { actions: [], note: view.cause ?? notDone(kind) };
  const isStroke = kind === "lay" || kind === "lift";
  const start = preview(view, []).position;
  let position = start;
  /** A skipped step cuts a stroke into runs. @type {Cell[][]} */
  const runs = [[]];
  for (const part of partsOf(kind, cells)) {
    const next = position.after({ do: kind, cells: part });
    const { adds, removes } = position.changeTo(next);
    const asMeant =
      adds.every((mark) => meant.adds.includes(mark)) &&
      removes.every((mark) => meant.removes.includes(mark));
    const run = runs[runs.length - 1];
    if (asMeant && position.allows({ do: kind, cells: part })) {
      run.push(...(isStroke && run.length ? part.slice(1) : part));
      position = next;
    } else if (isStroke) runs.push([]);
  }
  position = start;
  const actions = runs.flatMap((run) => {
    const kept = { do: kind, cells: run };
    const change = position.changeTo(position.after(kept));
    position = position.changed(change);
    return isEmpty(change) ? [] : { ...kept, change };
  });
  const { adds, removes } = position.changeTo(position.changed(meant));
  const lost = [...new Set([...adds, ...removes].flatMap(cellsUnder))].slice(0, CELLS_NAMED);
  const note = tr("The board had changed, so your move at {cells} was left out.", { cells: allOf(lost) });
  // The server has just refused this very move, so sending it again would never end.
  if (JSON.stringify(actions) === JSON.stringify([{ do: kind, cells, change: meant }]))
    return { actions: [], note: notDone(kind) };
  return { actions, note: lost.length ? note : "" };
}

/** The smallest moves that this one is made of. @param {string} kind @param {Cell[]} cells */
function partsOf(kind, cells) {
  if (kind === "wall") return pairsOf(cells);
  if (kind === "lay" || kind === "lift") return cells.slice(1).map((cell, n) => [cells[n], cell]);
  return cells.map((cell) => [cell]);
}

/** @param {string} kind */
function notDone(kind) {
  if (kind === "undo") return tr("The board had changed, so nothing was undone.");
  if (kind === "redo") return tr("The board had changed, so nothing was redone.");
  if (kind === "restart") return tr("The board had changed, so it was not cleared.");
  if (kind === "hint") return tr("The board had changed, so no hint was given or charged.");
  return tr("The board had changed since, so that was not done.");
}
