// Playing Rail Tracks.

import { joinsAlong } from "../board/grid.js";
import { watchPointer } from "../board/pointer.js";
import { Surface } from "../board/surface.js";
import { showLesson, showLostTrack } from "../shell/panel.js";
import { duration, tr, trn } from "../text/messages.js";
import { menuItems, Toolbar } from "./controls.js";
import { describer } from "./labels.js";
import { ASKED_OF_THE_SERVER, cursorAfter, preview, withMeaning } from "./pending.js";
import { cursors, picture, viewBox } from "./picture.js";
import { Position } from "./position.js";
import { HintCard, lessonStep } from "./teaching.js";
import { clear, mark, planFor } from "./tools.js";
import { runTrain } from "./train.js";

/** @import { Action, Game, GameHost, TracksView } from "../types.js" */
/** @import { Gesture } from "../board/pointer.js" */
/** @import { KeyPress } from "../board/surface.js" */
/** @import { Plan } from "./tools.js" */

const CURSOR_REST_MS = 300;

/** @implements {Game} */
export class TracksGame {
  timed = true;
  playsOffline = true;
  /** The gesture under way. @type {Gesture | null} */
  #gesture = null;
  /** The board when the pointer went down. The gesture means what it meant there, whatever a
   * partner does before it lifts. @type {Position | null} */
  #aimedAt = null;
  /** @type {Action[]} */
  #pending = [];
  #cursorTimer = 0;
  #view;
  #host;
  /** The game with the pending actions. */
  #now;
  #hint = new HintCard(
    () => this.#draw(),
    () => this.#act({ do: "go-back" }),
  );
  #surface;
  #toolbar;

  /** @param {TracksView} view @param {GameHost} host */
  constructor(view, host) {
    this.#view = view;
    this.#host = host;
    this.#now = preview(view, []);
    const { width, height } = this.#position;
    this.#surface = new Surface({
      width,
      height,
      viewBox: viewBox(this.#position),
      label: tr("Rail Tracks, {width} columns by {height} rows", { width, height }),
      keys: tr(
        "Arrows move. Shift and an arrow lays or removes track. X marks a cell empty, O marks it as track, Delete clears it.",
      ),
      cursor: view.cursor,
    });
    this.#toolbar = new Toolbar((action, isRepeat) => this.#act(action, { isRepeat }));
    watchPointer(this.#surface, {
      start: () => {
        this.#aimedAt = this.#position;
      },
      preview: (gesture) => {
        this.#gesture = gesture;
        this.#draw();
      },
      finish: (gesture) => {
        this.#surface.moveTo(gesture.cells[gesture.cells.length - 1]);
        this.#carryOut(this.#planFor(gesture), this.#aimedAt ?? this.#position);
      },
    });
    this.#surface.watchKeys((press) => {
      const plan = this.#planForKey(press);
      if (plan) this.#carryOut(plan, this.#position);
      else if (press.from && view.shared) this.#shareCursor();
      return Boolean(plan);
    }, host.signal);
  }

  /** @param {TracksView} view @param {Action[]} pending */
  show(view, pending) {
    const { puzzle, line, outcome } = view;
    const surface = this.#surface;
    const wasPlaying = !this.#view.outcome;
    const movedElsewhere = !this.#pending.length && view.cursor !== this.#view.cursor;
    if (movedElsewhere) surface.moveTo(view.cursor);
    this.#view = view;
    this.#pending = pending;
    this.#now = preview(view, outcome ? [] : pending);
    if (line) this.#now.position = new Position({ puzzle, joins: joinsAlong(line) });
    surface.element.classList.toggle("drawing", !outcome);
    this.#hint.show(outcome ? null : view.hint);
    this.#toolbar.show(view, this.#now, pending, this.#host.online);
    showLostTrack(outcome ? undefined : view.lost, (kind) => this.#act({ do: kind }));
    this.#draw();
    if (!outcome) surface.overlay.replaceChildren(); // the server may have refused a winning move
    if (line && outcome === "finished" && !surface.overlay.hasChildNodes()) {
      runTrain(surface.overlay, line, this.#position, wasPlaying);
    }
  }

  notice() {
    const { version, notice, outcome, lesson } = this.#view;
    // The server's notice is about a board that has since changed.
    if (!outcome && this.#pending.some((action) => action.change)) return "";
    if (version || outcome || lesson) return notice;
    return tr(
      "Drag to lay one line from station A to station B. Each number counts the track in its row or column.",
    );
  }

  menu() {
    const act = (/** @type {Action} */ action) => this.#act(action);
    return this.#view.outcome ? [] : menuItems(this.#view, this.#now, act, this.#host.setAutoCross);
  }

  result() {
    const { outcome, seconds, hints, line } = this.#view;
    if (!outcome) return null;
    if (outcome === "timed-out") return { heading: tr("Time is up") };
    if (outcome !== "finished") return { heading: line ? tr("The solution") : tr("Not solved") };
    const time = duration(seconds);
    const summary = hints
      ? trn("{time} with {count} hint", "{time} with {count} hints", hints, { time })
      : tr("{time} with no hints", { time });
    return { heading: tr("Solved!"), summary };
  }

  get #position() {
    return this.#now.position;
  }

  /** @param {Plan} plan @param {Position} position The board that it was made on. */
  #carryOut({ actions, remark }, position) {
    for (const action of actions) {
      this.#act(action, { position });
      position = position.after(action);
    }
    if (remark) this.#host.remark(remark);
  }

  /** @param {Action} action @param {{ position?: Position, isRepeat?: boolean }} how */
  #act(action, { position = this.#position, isRepeat = false } = {}) {
    const kind = action.do;
    const host = this.#host;
    if (this.#view.outcome) return;
    if (kind === "hint") {
      this.#toolbar.makeRoomBelow();
      if (this.#pending.some((each) => each.do === "hint")) return;
      if (!this.#pending.length && this.#hint.readOn()) return;
      if (isRepeat) return; // a double tap must not be charged twice
    }
    if (ASKED_OF_THE_SERVER.includes(kind) && !host.online)
      return host.remark(tr("That needs a connection."));
    const meant = withMeaning(action, { position, history: this.#now.history });
    if (!meant) return;
    // On a shared board a partner may have moved, so the win is left to the server.
    const wins = !this.#view.shared && preview(this.#view, [...this.#pending, meant]).position.solvedLine;
    host.send(wins ? { ...meant, wins: true } : meant);
    if (kind === "undo" || kind === "redo")
      this.#surface.moveTo(cursorAfter(position, this.#position, this.#surface.cursor, kind));
  }

  /** The others see where the arrow keys come to rest. */
  #shareCursor() {
    clearTimeout(this.#cursorTimer);
    this.#cursorTimer = setTimeout(() => {
      const { online, signal } = this.#host;
      if (online && !signal.aborted) this.#act({ do: "go", cells: [this.#surface.cursor] });
    }, CURSOR_REST_MS);
  }

  /** @param {Gesture} gesture */
  #planFor(gesture) {
    return planFor(this.#aimedAt ?? this.#position, gesture, this.#toolbar.tool);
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
    if (key === "p") return { actions: this.#now.history.pencil ? [] : [{ do: "pencil" }] };
    return key === "h" ? { actions: [{ do: "hint" }] } : null;
  }

  #draw() {
    const { outcome, known, autoCross, shared } = this.#view;
    const plan = this.#gesture && !outcome ? this.#planFor(this.#gesture) : { actions: [] };
    const drawn = plan.actions.reduce((position, action) => position.after(action), this.#position);
    const inHand = this.#now.history.pencil ? this.#position.changeTo(drawn).adds : [];
    const pencilled = new Set([...this.#now.pencilled, ...inHand]);
    // A hint is about the server's board, so its marks go while a move is on its way there.
    const hint = this.#pending.some((action) => action.change) ? undefined : this.#hint.part;
    const { text, joins: guide } = lessonStep(this.#view, this.#position);
    const shown = autoCross && !outcome ? drawn.autoCrossed : drawn;
    const marks = outcome ? {} : { hint, known, blocked: plan.blocked, pencilled, guide };
    showLesson(this.#view.hint ? "" : text);
    this.#surface.draw(
      [picture(shown, marks), cursors((!outcome && shared?.others) || [])],
      describer(shown),
    );
  }
}
