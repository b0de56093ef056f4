// Playing Rail Tracks.

import { WORDS, joinsAlong } from "./grid.js";
import { picture, viewBox } from "./picture.js";
import { watchPointer } from "./pointer.js";
import { Position, preview } from "./position.js";
import { Surface } from "./surface.js";
import { runTrain } from "./train.js";

export class Tracks {
  #drawing = [];
  #over = null;

  constructor(view, send, signal) {
    const start = new Position(view), { width, height } = start;
    const label = `Rail Tracks, ${width} columns by ${height} rows`;
    this.surface = new Surface(width, height, viewBox(start), label, view.puzzle.a[0]);
    this.send = (deed) => this.view.outcome || send(deed);
    const mark = (deedFor) => (cell) => {
      this.surface.moveTo(cell);
      this.send(deedFor(cell));
    };
    watchPointer(this.surface.board, width, height, {
      drawing: (cells) => {
        this.#drawing = cells;
        this.#draw();
      },
      stroke: (cells) => mark(() => this.position.stroke(cells))(cells.at(-1)),
      tap: mark((cell) => this.position.tap(cell)),
      hold: mark((cell) => this.position.mark("dot", cell)),
    }, signal);
    this.surface.watchKeys((event, from) => {
      const deed = this.#deedFor(event, from);
      if (deed) this.send(deed);
      return deed;
    }, signal);
  }

  show(view, pending) {
    const { puzzle, line } = view;
    this.view = view;
    this.settled = pending.every((deed) => deed.do === "hint");
    this.position = line ? new Position({ puzzle, joins: joinsAlong(line) }) : preview(view, pending);
    this.surface.board.classList.toggle("drawing", !line);
    this.#draw();
    if (view.outcome === "finished" && !this.#over) {
      runTrain(this.surface.overlay, line, this.position.stations, this.#over === false);
    }
    this.#over = Boolean(line);
  }

  #deedFor({ key, shiftKey, ctrlKey, metaKey }, from) {
    const cell = this.surface.cursor, name = key.toLowerCase();
    if (from) return shiftKey && from !== cell && this.position.stroke([from, cell]);
    if (ctrlKey || metaKey) {
      return { z: { do: shiftKey ? "redo" : "undo" }, y: { do: "redo" } }[name];
    }
    if (name === "x" || name === "o") return this.position.mark(name === "x" ? "cross" : "dot", cell);
    if (name === "delete" || name === "backspace") return { do: "clear", cells: [cell] };
    return name === "h" && { do: "hint" };
  }

  #draw() {
    const { view } = this, cells = view.outcome ? [] : this.#drawing;
    const shown = cells.length > 1 ? this.position.after(this.position.stroke(cells)) : this.position;
    const marks = view.outcome ? {} : { hint: this.settled && view.hint || null, known: view.known };
    const parts = picture(shown, { ...marks, refused: shown.isLegal ? [] : cells });
    this.surface.draw(parts, describer(shown));
  }
}

function describer(position) {
  const ends = position.ends(), lines = position.lines;
  return (cell) => {
    const sides = [...(ends.get(cell) ?? "")].map((side) => WORDS[side]).sort().join(" and ");
    const mark = position.empty.has(cell) ? "marked empty" : position.dots.has(cell) ? "marked as track" : "blank";
    const holds = sides ? `${position.puzzle.fixed[cell] ? "fixed " : ""}track ${sides}` : mark;
    const stations = position.stations.flatMap(([at], n) => (at === cell ? [`station ${"AB"[n]}`] : []));
    const counts = lines.filter((line) => line.cells.includes(cell))
      .map((line) => `${line.name} has ${line.filled} of ${line.count}${line.status === "broken" ? ", broken" : ""}`);
    return [holds, ...stations, ...counts].join("; ");
  };
}
