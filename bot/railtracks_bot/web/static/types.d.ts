// Types that the JSDoc comments share. Only the type checker reads this file.

/** Such as "B3". */
export type Cell = string;
/** Such as "B3-C3", with the upper or left cell first. */
export type Join = string;
/** "B3-C3" for track, "wB3-C3" for a wall, "xB3" for a cross or "oB3" for a dot. */
export type Mark = string;
export type Side = "U" | "D" | "L" | "R";
export type Point = [number, number];

// What the server sends and takes: the views and requests.py in web/.

export interface Change {
  adds: Mark[];
  removes: Mark[];
}

/** One player's moves, with the latest last. */
export interface History {
  /** `dropped` is set on a Drop: how many pencil moves it took away. */
  done: (Change & { dropped?: number })[];
  undone: (Change & { dropped?: number })[];
  /** All that has changed since the pencil was picked up. Null in ink. */
  pencil: Change | null;
  pencilMoves: number;
}

export interface Choice {
  lesson?: string;
  puzzle?: object;
  practice?: string;
  size?: number;
  level?: string;
  day?: string | null;
}

export interface Days {
  /** The start of the archive. */
  first: string;
  today: string;
  /** The last that the server will open, as a friend further east may share. */
  latest: string;
}

/** A player's dailies, by day and level. */
export type Played = Record<string, Record<string, { version: number; outcome: string | null }>>;

export interface Stats {
  streak: number;
  bestStreak: number;
  /** The time of each solve, by level. The earliest saves have none. */
  seconds: Record<string, (number | null)[]>;
  /** Presses, by technique or pattern. */
  hints: Record<string, number>;
  railzBest: number | null;
  /** A sentence for each pattern that the player is getting quicker at. */
  gains?: string[];
}

export interface PlayerLobby {
  first: string;
  today: string;
  /** When the server must have seen today's puzzles opened, and finished, to rank them. */
  openBy: string;
  finishBy: string;
  played: Played;
  inServer: boolean;
}

export interface OpenRace {
  id: number;
  title: string;
  secondsLeft: number;
  entered: boolean;
}

export interface Together {
  races: OpenRace[];
  shared: { id: number; title: string; players: number }[];
  hintSeconds: number;
}

/** Another player's cursor. One who is hidden has an empty name. */
export interface Other {
  name: string;
  cell: Cell;
}

export interface Action {
  do: string;
  cells?: Cell[];
  /** In Railz!, how many tiles were down on the board that the player saw. */
  turn?: number;
  /** The server refuses it if it would make any other change. */
  change?: Change;
  /** The server refuses it on any other board. */
  board?: Mark[];
  /** The game's clock when it was made, in milliseconds. */
  clock?: number;
  /** The page has seen that it finishes the line. */
  wins?: boolean;
}

/** The tab and the number name it, so that one sent twice applies once. Also a stored format. */
export interface ActionRequest {
  action: Action;
  tab: string;
  number: number;
  /** When it was made, by this device's clock. */
  at: number;
}

interface CommonView {
  /** Names the game in the browser's storage. */
  key: string;
  /** Of a Discord player's game, once the server has opened it. */
  id?: number;
  /** Spells a practice or entered puzzle, for a link. */
  code?: string;
  /** Of practice at another size than the daily's. */
  practiceSize?: number;
  title: string;
  /** Such as "daily", "practice" or "lesson". */
  series: string;
  /** A level, or a lesson's key. */
  level: string;
  day: string | null;
  version: number;
  /** "finished", "gave-up", "timed-out", or null during play. */
  outcome: string | null;
  seconds: number;
  /** Where the clock stops if no move is made. A race's never does. */
  pausesAt: number | null;
  hints: number;
  refused?: string;
  /** Whether it was refused because the game had moved on. */
  stale?: boolean;
  /** Why, if there is more to say than that. */
  cause?: string;
  /** Says that a partner has erased the player's track. */
  lost?: string;
  /** Who laid a shared board's line. */
  credits?: string;
  /** Before the first move: why the game will not count. */
  warning?: string;
  /** After the last: why it did not. */
  note?: string;
  league?: string;
  ranked?: { points: number | null; streak: number | null; place: [number, number] | null; servers: number };
  shared?: { others: Other[]; isOwner: boolean };
  race?: {
    hintSeconds: number;
    open: boolean;
    secondsLeft: number | null;
    /** In a result, while others can still enter. */
    closesAt?: string;
    /** The time of a player who is on no table. */
    unlistedSeconds?: number;
    standings: { place: number; name: string; seconds: number; isYou: boolean }[];
    /** Sentences about those who have no time. */
    others: string[];
  };
  /** The puzzle can be posted to the player's server as a race. */
  canChallenge?: boolean;
  nextDaily?: { day: string; level: string };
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

export interface LineId {
  axis: "column" | "row";
  at: number;
}

/** Words, and what the picture points at while they are read. */
export interface Remark {
  text: string;
  lineIds: LineId[];
  cells: Cell[];
  /** A step whose number is not 0 has it drawn in its cell. */
  steps: (Facts & { assumed: boolean; number: number; cell: Cell })[];
  brokenLineIds: LineId[];
  brokenCells: Cell[];
  join: Join[];
  wrongJoins: Join[];
  wrongCells: Cell[];
  wrongWalls: Join[];
}

export interface Hint {
  tier: number;
  tiers: number;
  /** Of its technique or pattern, from the second tier. */
  name: string | null;
  join: Join[];
  /** It shows a mistake, and the game can return to just before it. */
  canGoBack: boolean;
  parts: Remark[];
}

export interface Walkthrough {
  stages: { join: Join[]; name: string; key: boolean; known: Facts; parts: Remark[] }[];
}

export interface ReviewPage {
  marks: Mark[];
  hint: Remark;
}

export interface ReviewCard {
  kind: "pause" | "mistake" | "key-moments";
  label: string;
  /** Which frame of the replay it shows. */
  frame: number | null;
  summary: ReviewPage;
  why: ReviewPage[];
}

export interface Review {
  cards: ReviewCard[];
  note: string;
  practise: string | null;
  /** Each frame is a difference from the one before. */
  replay: { seconds: number; added: Mark[]; removed: Mark[]; hinted: boolean; inPencil: boolean }[];
}

export interface TracksView extends CommonView {
  game: "tracks";
  puzzle: Puzzle;
  joins: Join[];
  empty: Cell[];
  dots: Cell[];
  walls: Join[];
  autoCross: boolean;
  /** Those of `empty` that the setting put there. */
  autoCrossed: Cell[];
  pencilled: Mark[];
  cursor: Cell;
  history: History;
  lesson: string | null;
  /** In points, where the game has any. */
  hintCost?: number;
  hintIsFree: boolean;
  /** Presses of Hint by technique or pattern, with the one most worth practising first. */
  helpedWith: Record<string, number>;
  notice: string;
  hint: Hint | null;
  known: Facts;
  /** The solution, once it is no secret from this player. */
  line: Cell[] | null;
}

export type TileKind = "normal" | "bonus" | "broken";
/** The sides, the kind and, in the deck, whether it is still to come. */
export type Tile = [string, TileKind, boolean?];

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

export interface RailzView extends CommonView {
  game: "railz";
  board: Record<Cell, Tile>;
  next: Tile | null;
  deck: Tile[];
  turn: number;
  cycle: [number, number];
  score: number;
  loop: Loop | null;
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

export type View = TracksView | RailzView;

// How the parts of the page fit together.

/** Where a game is kept. */
export interface Source {
  /** The handle of the Discord player whose game it is, or null for a guest's. */
  player: string | null;
  /** What the browser has of it from an earlier visit. */
  kept: import("./offline/kept.js").Kept | null;
  /** Gives null if the game is still at that version. */
  look(version?: number): Promise<View | null>;
  send(request: ActionRequest): Promise<View>;
  /** Tells of changes made elsewhere, until the signal. */
  watch(watcher: Watcher, signal: AbortSignal): void;
  /** Calls one of the game's own routes, such as "walkthrough". */
  ask<T>(route: string, body?: object): Promise<T>;
  setAutoCross(on: boolean): Promise<void>;
}

export interface Watcher {
  view(view: View): void;
  /** The game may have changed. */
  look(): void;
}

/** What surrounds a game: who the player is, and where they can go next. */
export interface Lobby {
  source: Source;
  /** Shown with the game until the first action. */
  remark?: string;
  /** Called whenever the game changes. */
  refresh?(view?: View): void;
  /** Fetches what should be at hand if the connection goes. */
  prefetch(): Promise<void>;
  /** For printing. */
  daysPuzzles?(): Promise<View[]>;
  /** What it means for the ranking that moves cannot be sent just now. */
  whatCounts?(view: View): string;
  /** The server will not open the game. May give what to show in place of its message. */
  refused?(refusal: import("./server/api.js").Refusal): Child;
  ending(view: View): Ending;
}

export interface Ending {
  streak?: number;
  next?: Next | undefined;
}

export interface Next {
  label: string;
  address: string;
}

/** What the page does for a game. */
export interface GameHost {
  send(action: Action): void;
  /** Tells the player why a gesture did less than they meant. */
  remark(text: string): void;
  readonly online: boolean;
  /** Calls one of the game's own routes, such as "walkthrough". */
  ask<T>(route: string, body?: object): Promise<T>;
  setAutoCross(on: boolean): void;
  signal: AbortSignal;
}

/** What a game does for the page. It fills #table and #controls itself. */
export interface Game {
  timed: boolean;
  /** Whether a move can follow one that the server has not answered. */
  playsOffline?: boolean;
  /** `pending` holds the actions that the server has not yet answered. */
  show(view: View, pending: Action[]): void;
  notice(): string;
  menu(): MenuItem[];
  /** Null until the game is over. */
  result(): Result | null;
}

export interface Salvage {
  /** The part that can still be done. */
  actions: Action[];
  /** What cannot, or nothing. */
  note: string;
}

export interface Result {
  heading: string;
  /** One sentence, also used for sharing. A game that was given up has none. */
  summary?: string;
  more?: ResultAction;
}

export interface ResultAction {
  label: string;
  run(): void;
}

export interface MenuItem {
  icon: import("./shell/icons.js").IconName;
  label: string;
  /** If given, the player is told this and asked first. */
  warning?: string;
  /** For a setting, whether it is on. */
  on?: boolean;
  run(): void;
}

export type Child = Node | string | number | false | null | undefined | Child[];
export type Attributes = Record<string, string | number | boolean | null | undefined>;
