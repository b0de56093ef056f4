// Undo, redo and the pencil, as the engine's history.py has them, so that they work offline.

/** @import { Change, History, Mark } from "../types.js" */

const UNDO_DEPTH = 200;
/** @type {Change} */
export const NO_CHANGE = { adds: [], removes: [] };

/** @param {Change} change @returns {Change} */
export const inverse = ({ adds, removes }) => ({ adds: removes, removes: adds });
/** @param {Change} change */
export const isEmpty = ({ adds, removes }) => !adds.length && !removes.length;
/** @param {Mark[]} marks @param {Mark[]} others */
const without = (marks, others) => marks.filter((mark) => !others.includes(mark));

/** The two as one. @param {Change} first @param {Change} later @returns {Change} */
const combined = (first, later) => ({
  adds: [...without(first.adds, later.removes), ...without(later.adds, first.removes)],
  removes: [...without(first.removes, later.adds), ...without(later.removes, first.adds)],
});

/** What Undo would change. In pencil it stops where the pencil was picked up. @param {History} history */
export function nextUndo({ done, pencil, pencilMoves }) {
  const last = done.at(-1);
  return last && (!pencil || pencilMoves > 0) ? inverse(last) : undefined;
}

/** @param {History} history */
export function nextRedo({ undone }) {
  const last = undone.at(-1);
  return last && { adds: last.adds, removes: last.removes };
}

/** @param {History} history @returns {History} */
const inInk = (history) => ({ ...history, pencil: null, pencilMoves: 0 });

/** Adds a change to the pencil's, if the pencil is in hand.
 * @param {History} history @param {Change} change @param {number} moves @returns {History} */
const pencilledIn = (history, change, moves) =>
  history.pencil
    ? { ...history, pencil: combined(history.pencil, change), pencilMoves: history.pencilMoves + moves }
    : history;

/** The history after an action of that kind has made that change.
 * @param {History} history @param {string} kind @param {Change} change @returns {History} */
export function historyAfter(history, kind, change) {
  const { done, undone, pencil, pencilMoves } = history;
  if (kind === "pencil") return pencil ? history : { ...history, pencil: NO_CHANGE };
  if (kind === "undo") {
    const dropped = done.at(-1)?.dropped;
    const next = { ...history, done: done.slice(0, -1), undone: [...undone, ...done.slice(-1)] };
    return dropped ? { ...next, pencil: change, pencilMoves: dropped } : pencilledIn(next, change, -1);
  }
  if (kind === "redo") {
    const next = { ...history, done: [...done, ...undone.slice(-1)], undone: undone.slice(0, -1) };
    return undone.at(-1)?.dropped ? inInk(next) : pencilledIn(next, change, 1);
  }
  const before = ["keep-pencil", "drop-pencil", "restart"].includes(kind) ? inInk(history) : history;
  if (isEmpty(change)) return before;
  const step = kind === "drop-pencil" ? { ...change, dropped: pencilMoves } : change;
  return pencilledIn({ ...before, done: [...done, step].slice(-UNDO_DEPTH), undone: [] }, change, 1);
}
