// What web/railz_view.py sends. Only the type checker reads this file.

import type { Cell, RailzView, Tile } from "../types.js";

export interface Loop {
  points: number;
  tiles: Record<Cell, Tile>;
  stations: Cell[];
  /** What earned or cost points. */
  sum: [string, number][];
}

export interface Tutorial {
  board: Record<Cell, Tile>;
  steps: { cell: Cell; tile: Tile; text: string }[];
  loop: Loop;
  ending: string;
  stationsAfter: Cell[];
}

export interface FullView extends RailzView {
  stations: Cell[];
  /** The first rules have no par and no lesson. */
  par: number | null;
  tutorial: Tutorial | null;
  goal: string;
  rules: string[];
  countsUnfinished: boolean;
  ranOutOfTime: boolean;
  /** The best loops, once the game is over. */
  replay: (Loop & { turn: number })[];
}
