// Types that the JSDoc comments share. Only the type checker reads this file.

/** Such as "B3". */
export type Cell = string;
/** Such as "B3-C3", with the upper or left cell first. */
export type Join = string;
export type Side = "U" | "D" | "L" | "R";
export type Point = [number, number];

// What the server sends and takes: web/views.py and web/requests.py.

export interface Action {
  do: string;
  cells?: Cell[];
  /** In Railz!, how many tiles were down on the board that the player saw. */
  turn?: number;
}

/** The tab and the number name it, so that one sent twice applies once. Also a stored format. */
export interface ActionRequest {
  deed: Action;
  tab: string;
  number: number;
}

interface CommonView {
  /** Names the game in the browser's storage. */
  key: string;
  title: string;
  version: number;
  /** "finished", another word if the player gave up, or null during play. */
  outcome: string | null;
  seconds: number;
  hints: number;
  refused?: string;
  ranked?: { points: number | null; streak: number | null; place: [number, number] | null };
  /** A guest's whole game, signed. */
  saved?: string;
}

export interface Puzzle {
  cols: number[];
  rows: number[];
  /** The cell, and "up", "down", "left" or "right". */
  a: [Cell, string];
  b: [Cell, string];
  /** Each piece is its two sides, such as "DL". */
  fixed: Record<Cell, string>;
}

export interface Facts {
  track: Cell[];
  empty: Cell[];
  joined: Join[];
  closed: Join[];
}

export interface Hint {
  tier: number;
  tiers: number;
  text: string;
  /** Ids of lines: see `Line`. */
  lines: string[];
  cells: Cell[];
  steps: (Facts & { number: number; cell: Cell; assumed: boolean })[];
  brokenLines: string[];
  brokenCells: Cell[];
  join: Join[];
  wrongJoins: Join[];
  wrongCells: Cell[];
}

export interface TracksView extends CommonView {
  game: "tracks";
  puzzle: Puzzle;
  joins: Join[];
  empty: Cell[];
  dots: Cell[];
  canUndo: boolean;
  canRedo: boolean;
  notice: string;
  hint: Hint | null;
  known: Facts;
  /** The solution, once the game is over. */
  line: Cell[] | null;
}

export type TileKind = "normal" | "bonus" | "broken";
/** The sides, the kind and, in the deck, whether it is still to come. */
export type Tile = [string, TileKind, boolean?];

export interface RailzView extends CommonView {
  game: "railz";
  board: Record<Cell, Tile>;
  next: Tile | null;
  deck: Tile[];
  turn: number;
  cycle: [number, number];
  score: number;
  loop: { points: number; tiles: Record<Cell, Tile> } | null;
}

export type View = TracksView | RailzView;

// How the parts of the page fit together.

/** Where a game is kept. */
export interface Source {
  /** Gives null if the game is still at that version. */
  look(version?: number): Promise<View | null>;
  send(request: ActionRequest): Promise<View>;
}

/** What surrounds a game: who the player is, and where they can go next. */
export interface Lobby {
  source: Source;
  /** Shown with the game until the first action. */
  remark?: string;
  /** Called whenever the game changes. */
  refresh?(): void;
  ending(): Ending;
}

export interface Ending {
  /** The address to share. */
  link: string;
  streak?: number;
  next?: { label: string; address: string } | undefined;
}

/** What the page does for a game. */
export interface GameHost {
  send(action: Action): void;
  /** Tells the player why a gesture did less than they meant. */
  remark(text: string): void;
  signal: AbortSignal;
}

/** What a game does for the page. It fills #table and #controls itself. */
export interface Game {
  timed: boolean;
  /** `pending` holds the actions that the server has not yet answered. */
  show(view: View, pending: Action[]): void;
  notice(): string;
  menu(): MenuItem[];
  /** Null until the game is over. */
  result(): Result | null;
}

export interface Result {
  heading: string;
  /** One sentence, also used for sharing. A game that was given up has none. */
  summary?: string;
}

export interface MenuItem {
  icon: import("./shell/icons.js").IconName;
  label: string;
  /** If given, the player is told this and asked first. */
  warning?: string;
  run(): void;
}

export type Child = Node | string | number | false | null | undefined | Child[];
export type Attributes = Record<string, string | number | boolean | null | undefined>;
