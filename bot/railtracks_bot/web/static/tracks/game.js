// Playing Rail Tracks.

import { joinsAlong } from "../board/grid.js";
import { watchPointer } from "../board/pointer.js";
import { Surface } from "../board/surface.js";
import { duration, tr, trn } from "../text/messages.js";
import { menuItems, showHint, Toolbar } from "./controls.js";
import { describer } from "./labels.js";
import { picture, viewBox } from "./picture.js";
import { cursorAfter, Position, preview } from "./position.js";
import { clear, mark, planFor } from "./tools.js";
import { runTrain } from "./train.js";

/** @import { Action, Game, GameHost, TracksView } from "../types.js" */
/** @import { Gesture } from "../board/pointer.js" */
/** @import { KeyPress } from "../board/surface.js" */
/** @import { Plan } from "./tools.js" */

/** @implements {Game} */
export class TracksGame {
  timed = true;
  /** The gesture under way. @type {Gesture | null} */
  #gesture = null;
  /** @type {Action[]} */
  #pending = [];
  #view;
  #host;
  #position;
  #surface;
  #toolbar;

  /** @param {TracksView} view @param {GameHost} host */
  constructor(view, host) {
    this.#view = view;
    this.#host = host;
    this.#position = new Position(view);
    const { width, height } = this.#position;
    this.#surface = new Surface({
      width,
      height,
      viewBox: viewBox(this.#position),
      label: tr("Rail Tracks, {width} columns by {height} rows", { width, height }),
      keys: tr(
        "Arrows move. Shift and an arrow lays or removes track. X marks a cell empty, O marks it as track, Delete clears it.",
      ),
      cursor: view.puzzle.a[0],
    });
    this.#toolbar = new Toolbar(host.send);
    watchPointer(this.#surface, {
      preview: (gesture) => {
        this.#gesture = gesture;
        this.#draw();
      },
      finish: (gesture) => {
        this.#surface.moveTo(gesture.cells[gesture.cells.length - 1]);
        this.#carryOut(this.#planFor(gesture));
      },
    });
    this.#surface.watchKeys((press) => {
      const plan = this.#planForKey(press);
      if (plan) this.#carryOut(plan);
      return Boolean(plan);
    }, host.signal);
  }

  /** @param {TracksView} view @param {Action[]} pending */
  show(view, pending) {
    const { puzzle, line, outcome } = view;
    const surface = this.#surface;
    const before = this.#position;
    const wasPlaying = !this.#view.outcome;
    const latest = (pending.at(-1) ?? this.#pending.at(-1))?.do;
    this.#view = view;
    this.#pending = pending;
    this.#position = line ? new Position({ puzzle, joins: joinsAlong(line) }) : preview(view, pending);
    if (latest === "undo" || latest === "redo")
      surface.moveTo(cursorAfter(before, this.#position, surface.cursor, latest));
    surface.element.classList.toggle("drawing", !outcome);
    this.#draw();
    this.#toolbar.show(view, pending);
    showHint(outcome ? null : view.hint);
    if (line && outcome === "finished" && !surface.overlay.hasChildNodes()) {
      runTrain(surface.overlay, line, this.#position, wasPlaying);
    }
  }

  notice() {
    const { version, notice, outcome } = this.#view;
    if (version || outcome) return notice;
    return tr(
      "Drag to lay one line from station A to station B. Each number counts the track in its row or column.",
    );
  }

  menu() {
    return this.#view.outcome ? [] : menuItems(this.#host.send);
  }

  result() {
    const { outcome, seconds, hints } = this.#view;
    if (outcome !== "finished") return outcome ? { heading: tr("The solution") } : null;
    const time = duration(seconds);
    const summary = hints
      ? trn("{time} with {count} hint", "{time} with {count} hints", hints, { time })
      : tr("{time} with no hints", { time });
    return { heading: tr("Solved!"), summary };
  }

  /** @param {Plan} plan */
  #carryOut({ actions, remark }) {
    if (this.#view.outcome) return;
    for (const action of actions) this.#host.send(action);
    if (remark) this.#host.remark(remark);
  }

  /** @param {Gesture} gesture */
  #planFor(gesture) {
    return planFor(this.#position, gesture, this.#toolbar.tool);
  }

  /** @param {KeyPress} press @returns {Plan | null} */
  #planForKey({ key, shift, command, from }) {
    const cell = this.#surface.cursor;
    const position = this.#position;
    if (from) return shift && from !== cell ? this.#toolbar.tool.step(position, from, cell) : null;
    if (command && key === "z") return { actions: [{ do: shift ? "redo" : "undo" }] };
    if (command) return key === "y" ? { actions: [{ do: "redo" }] } : null;
    if (key === "x" || key === "o") return mark(position, key === "x" ? "cross" : "dot", cell);
    if (key === "delete" || key === "backspace") return clear(position, cell);
    return key === "h" ? { actions: [{ do: "hint" }] } : null;
  }

  #draw() {
    const { outcome, hint, known } = this.#view;
    const plan = this.#gesture && !outcome ? this.#planFor(this.#gesture) : { actions: [] };
    const shown = plan.actions.reduce((position, action) => position.after(action), this.#position);
    // A hint is about the server's board, so its marks go while a move is on its way there.
    const settled = this.#pending.every((action) => action.do === "hint");
    const marks = outcome ? {} : { hint: settled ? hint : null, known, blocked: plan.blocked };
    this.#surface.draw(picture(shown, marks), describer(shown));
  }
}
