// Actions that the server has not yet answered. Each says what it was meant to do, so that it can
// be drawn at once, and is never applied to a board on which it would do something else.

import { endsOf } from "../board/grid.js";
import { allOf, tr } from "../text/messages.js";
import { cellsUnder, Position, pairsOf } from "./position.js";

/** @import { Action, Cell, Change, Mark, Salvage, TracksView } from "../types.js" */

/**
 * @typedef {object} Preview
 * @property {Position} position Without the crosses that finished lines get by themselves.
 * @property {Change[]} undos @property {Change[]} redos
 * @property {boolean} inPencil @property {Set<Mark>} pencilled
 */

const EDITS = ["lay", "lift", "wall", "cross", "dot", "clear"];
const CELLS_NAMED = 6;

/** @param {Change} change */
const inverse = ({ adds, removes }) => ({ adds: removes, removes: adds });
/** @param {Change} change */
const isEmpty = ({ adds, removes }) => !adds.length && !removes.length;

/** The game as it will be once these are applied.
 * @param {TracksView} view @param {Action[]} pending @returns {Preview} */
export function preview(view, pending) {
  const empty = view.empty.filter((cell) => !view.autoCrossed.includes(cell));
  let position = new Position({ ...view, empty });
  let { undos, redos, inPencil } = view;
  const pencilled = new Set(view.pencilled);
  for (const { do: kind, change: meant } of pending) {
    const change = kind === "drop-pencil" ? { adds: [], removes: [...pencilled] } : meant;
    if (kind === "pencil") [inPencil, undos] = [true, []];
    if (["keep-pencil", "drop-pencil", "restart"].includes(kind)) {
      inPencil = false;
      pencilled.clear();
    }
    if (!change || isEmpty(change)) continue;
    position = position.changed(change);
    if (kind === "undo") [undos, redos] = [undos.slice(1), [inverse(change), ...redos]];
    else [undos, redos] = [[inverse(change), ...undos], kind === "redo" ? redos.slice(1) : []];
    for (const mark of change.removes) pencilled.delete(mark);
    for (const mark of inPencil && kind !== "undo" ? change.adds : []) pencilled.add(mark);
  }
  return { position, undos, redos, inPencil, pencilled };
}

/** The action with what it is meant to do, or to be done to. Null if it would do nothing.
 * @param {Action} action @param {Preview} now @returns {Action | null} */
export function withMeaning(action, { position, undos, redos }) {
  const kind = action.do;
  if (kind === "hint" || kind === "give-up" || kind === "drop-pencil")
    return { ...action, board: position.marks };
  if (!["undo", "redo", "restart", ...EDITS].includes(kind)) return action;
  const change =
    kind === "undo" ? undos.at(0) : kind === "redo" ? redos.at(0) : position.changeTo(position.after(action));
  return change && !isEmpty(change) ? { ...action, change } : null;
}

/** For an action that the game has moved on from: the part that still does only what was meant.
 * @param {Action} action @param {TracksView} view @returns {Salvage} */
export function salvage(action, view) {
  const { do: kind, cells = [], change: meant } = action;
  if (!meant || !EDITS.includes(kind)) return { actions: [], note: notDone(kind) };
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
  if (JSON.stringify(actions) === JSON.stringify([action])) return { actions: [], note: notDone(kind) };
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

/**
 * Where the cursor belongs after an undo or a redo: at the end of the changed stroke from which
 * drawing would go on, or else on a changed mark.
 * @param {Position} before @param {Position} now @param {Cell} cursor @param {string} step
 */
export function cursorAfter(before, now, cursor, step) {
  const changed = Object.values(before.changeTo(now)).flat().sort();
  const joins = changed.filter((mark) => before.joins.has(mark) || now.joins.has(mark));
  const ends = now.ends();
  const tips = [...endsOf(joins)].filter(([, sides]) => sides.length === 1).map(([cell]) => cell);
  const loose = tips.filter((cell) => ends.get(cell)?.length === 1);
  const choices = loose.length ? loose : tips;
  // If either end would do, take the stroke to have run from the top left.
  if (step === "redo") choices.reverse();
  return choices.find((cell) => cell !== cursor) ?? [...choices, ...changed.flatMap(cellsUnder), cursor][0];
}
