// Actions that the server has not yet answered. Each says what it was meant to do, so that it can
// be drawn at once, and is never applied to a board on which it would do something else.

import { endsOf } from "../board/grid.js";
import { historyAfter, inverse, isEmpty, NO_CHANGE, nextRedo, nextUndo } from "./history.js";
import { cellsUnder, Position } from "./position.js";

/** @import { Action, Cell, History, Mark, TracksView } from "../types.js" */

/**
 * @typedef {object} Preview
 * @property {Position} position Without the crosses that finished lines get by themselves.
 * @property {History} history
 * @property {Set<Mark>} pencilled In anyone's pencil.
 */

export const EDITS = ["lay", "lift", "wall", "cross", "dot", "clear"];
/** The page cannot tell what these will do, so each names the board that it is meant for. */
export const ASKED_OF_THE_SERVER = ["hint", "give-up", "go-back", "put-back"];

/** The game as it will be once these are applied.
 * @param {TracksView} view @param {Action[]} pending @returns {Preview} */
export function preview(view, pending) {
  const empty = view.empty.filter((cell) => !view.autoCrossed.includes(cell));
  let position = new Position({ ...view, empty });
  let { history } = view;
  const partners = view.pencilled.filter((mark) => !history.pencil?.adds.includes(mark));
  for (const { do: kind, change: meant = NO_CHANGE } of pending) {
    const change = kind === "drop-pencil" ? inverse(history.pencil ?? NO_CHANGE) : meant;
    position = position.changed(change);
    history = historyAfter(history, kind, change);
  }
  return { position, history, pencilled: new Set([...partners, ...(history.pencil?.adds ?? [])]) };
}

/** The view of the finished game, if its winning move has not been answered yet.
 * @param {TracksView} view @param {Action[]} pending @returns {TracksView} */
export function withWin(view, pending) {
  if (view.outcome && view.outcome !== "finished") return view;
  if (view.outcome) return { ...view, line: view.line ?? preview(view, []).position.solvedLine };
  const last = pending.at(-1);
  const line = last?.wins && preview(view, pending).position.solvedLine;
  return line ? { ...view, outcome: "finished", line, seconds: (last.clock ?? 0) / 1000, notice: "" } : view;
}

/** The action with what it is meant to do, or to be done to. Null if it would do nothing.
 * @param {Action} action @param {Pick<Preview, "position" | "history">} seen @returns {Action | null} */
export function withMeaning(action, { position, history }) {
  const kind = action.do;
  if ([...ASKED_OF_THE_SERVER, "drop-pencil"].includes(kind)) return { ...action, board: position.marks };
  if (!["undo", "redo", "restart", ...EDITS].includes(kind)) return action;
  const change =
    kind === "undo"
      ? nextUndo(history)
      : kind === "redo"
        ? nextRedo(history)
        : position.changeTo(position.after(action));
  return change && !isEmpty(change) ? { ...action, change } : null;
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
