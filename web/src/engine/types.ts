// What the page and `crates/web` say to each other. This file is generated from the Rust:
//   SNAPSHOTS=overwrite cargo test --package puzzle-web

export interface Methods {
  catalogue: { request: null; reply: Entry[] };
  recognize: { request: string; reply: Recognized };
  open: { request: Source; reply: Opened };
  film: { request: Played; reply: Film | null };
  svg: { request: [Played, string]; reply: string };
  edit: { request: [Source, Edit]; reply: Source | null };
  set: { request: [Source, string, string | null]; reply: Source | null };
  nextRound: { request: Played; reply: Source | null };
  empty: { request: string; reply: string };
  solve: { request: Search; reply: Answer };
  analyze: { request: Inquiry; reply: Analysis };
  survey: { request: Inquiry; reply: null };
  generate: { request: Wish; reply: string };
  task: { request: Errand; reply: null };
  play: { request: Played; reply: Game };
  act: { request: Action; reply: Game };
  deliver: { request: Delivery; reply: Game };
  stress: { request: Trial; reply: Report };
  timedOut: { request: Trial; reply: Report };
}

/** A puzzle, or a judge's problem. */
export type Entry = {
  name: string;
  /** The name that players know it by. */
  title: string;
  summary: string;
  rules: string;
  notation: string;
  example: string;
  /** That of a puzzle's example. */
  picture: Film | null;
  /** The JSON Schema of each key of its specs. */
  keys: unknown;
  hasGenerator: boolean;
  /** Whether its boards can be edited by other means than their text. */
  hasEditor: boolean;
  problem: Statement | null;
};

/** A board, and what each of some moves does to it. Every text is as pictures show it. */
export type Film = {
  rows: number;
  cols: number;
  /** Row by row: `.` is free, `#` is solid and a space is outside. */
  tiles: string;
  walls: [Cell, Direction][];
  exits: [Cell, Direction][];
  /** Each has its colour last, as labels and signs do. */
  marks: [Cell, Mark, string][];
  labels: [Cell, string, string][];
  signs: [Cell, string, string][];
  /** After the glyph and the colour, the moves after which each came, and after which it went. */
  items: ([Cell, string, string, number, number | null])[];
  /** From the bottom up. If there are any, they are drawn in place of the items and the pieces. */
  sprites: Sprite[];
  /** A piece's place in this list is its id. */
  pieces: Piece[];
  steps: Change[][];
};

export type Cell = readonly [number, number];

/** One of the four ways along a row or a column. As a move and in a spec, it is `up`, `down`, `left` or `right`. */
export type Direction = "up" | "right" | "down" | "left";

export type Mark = "goal" | "slash" | "backslash";

export type Sprite = {
  name: string;
  /** The pixels on a side. */
  side: number;
  /** Each colour, with a path that goes on from the top left corner, in pixels. */
  paths: [string, string][];
  /** Where it is, with the moves after which it came, and after which it went. */
  stamps: ([Cell, number, number | null])[];
};

export type Piece = {
  label: string;
  /** What is drawn on it. */
  text: string;
  cells: [Cell, ...Cell[]];
  colour: string;
  isDisc: boolean;
};

/** What a move does to a piece. */
export type Change = {
  id: number;
  piece: Piece | null;
  /** The corners on the way of its first cell. */
  via: Cell[];
};

export type Statement = {
  puzzle: string;
  /** In the judge's own language. */
  title: string;
  input: string;
  output: string;
  site: string;
  /** The function to write and its parameters, unless a solution is a program. */
  signature: [string, string[]] | null;
  /** The descriptions of its known mistakes. */
  mistakes: string[];
};

/** Whose a text may be. */
export type Recognized = {
  /** The puzzle or the problem that the text itself names. */
  named: string | null;
  /** All that can read it. */
  readers: string[];
};

/** One board of a text. */
export type Source = {
  puzzle: string;
  text: string;
  /** Counted from 0. */
  level: number;
  /** Options for which the text has no place, with their values in YAML. They hold for every level. */
  settings: Record<string, string>;
};

export type Opened = {
  puzzle: string;
  /** Those of all the boards in the text. */
  names: (string | null)[];
  /** Tells this board from others, however it is written. What was worked out is stored under it. */
  key: string;
  film: Film | null;
  error: Diagnostic | null;
  warnings: Diagnostic[];
  editing: Editing | null;
};

/** An error or a warning. Its line and column are counted from 1, and are 0 if it is not in the text. */
export type Diagnostic = {
  message: string;
  help: string | null;
  line: number;
  column: number;
};

/** How a board can be edited. */
export type Editing = {
  /** Whether that is in its picture, and not only by its options. */
  isDrawn: boolean;
  canResize: boolean;
  tools: Tool[];
  /** The names of those that must still be used. */
  needs: string[];
  parts: Part[];
  /** Each key, with its value in YAML. */
  options: ([string, string | null])[];
  /** The board alone. */
  spec: string;
};

export type Tool = {
  name: string;
  help: string;
  icon: Film;
  isBetween: boolean;
};

/** A part of a board that is one of a few printed ones. */
export type Part = {
  name: string;
  chosen: number | null;
  choices: [string, Film][];
};

/** A board, and some moves from its start. */
export type Played = {
  source: Source;
  moves: string[];
};

/** What the user does to a board. Its cells are on the board. */
export type Edit = {
  paint: [string, Cell[]];
} | {
  drag: [Cell, Cell];
} | {
  resize: [number, number];
} | {
  pick: [number, number];
} | "clear";

export type Search = {
  source: Source;
  /** Whether any solution will do. */
  isAny: boolean;
  /** In bytes. */
  memory: number;
};

/** How a search ended. */
export type Answer = {
  status: Status;
  metric: string;
  solution: Solution | null;
  /** Unless the optimum is known. */
  lowerBound: number | null;
  expanded: number;
  seconds: number;
  forJudge: string;
  /** What it rests on that no board can show, as keys of a spec with their values. */
  conventions: [string, string][];
};

export type Status = "solved" | "found" | "unsolvable" | "outOfMemory" | "stopped" | "gaveUp";

export type Solution = {
  cost: number;
  moves: string[];
  /** The same moves, in the puzzle's notation. */
  text: string;
  counts: [string, number][];
};

export type Inquiry = {
  source: Source;
  /** In bytes. */
  memory: number;
};

/** The figures of `puzzle analyze`. One that a limit stopped is null. */
export type Analysis = {
  metric: string;
  isUnsolvable: boolean;
  cost: number | null;
  states: number | null;
  dead: number | null;
  hardest: number | null;
  /** In decimal, or `infinite`. */
  solutions: string | null;
  ideas: number | null;
  /** Ideas are counted up to this many. */
  mostIdeas: number;
  spare: Spare[] | null;
};

export type Spare = {
  isWall: boolean;
  /** A thin wall has the two that it is between. */
  cells: Cell[];
};

/** What random board to make. */
export type Wish = {
  puzzle: string;
  seed: number;
  /** Its rows and columns, unless they are the puzzle's usual ones. */
  size: [number, number] | null;
  difficulty: Difficulty;
};

/** In thirds of the highest cost that a short search finds at this size. */
export type Difficulty = "easy" | "medium" | "hard";

/** A search for the game that is played in another worker. The page only passes its news on. */
export type Errand = {
  source: Source;
  task: unknown;
  memory: number;
};

/** How a game stands. */
export type Game = {
  moves: string[];
  /** The same moves, in the puzzle's notation. */
  text: string;
  film: Film;
  cost: number;
  metric: string;
  counts: [string, number][];
  isSolved: boolean;
  isLost: boolean;
  /** The label of the piece that the arrow keys move. */
  chosen: string | null;
  /** The name and the arrow key of each move that it has. */
  choices: ([string, Direction | null])[];
  optimum: Optimum;
  /** By how much, in which metric, the moves exceed the optimum. */
  excess: [number, string] | null;
  hint: Hint | null;
  remark: Remark | null;
  /** The searches that it waits for, each with its number. */
  jobs: [number, unknown][];
};

export type Optimum = {
  state: "hidden";
} | {
  state: "searching";
  cost: number;
} | {
  state: "known";
  cost: number;
} | {
  state: "unknown";
  cost: number;
} | {
  state: "unsolvable";
};

export type Hint = {
  state: "move";
  name: string;
  isOptimal: boolean;
  /** What it does, from the present position. */
  film: Film | null;
  /** The cost from here to the goal, unless that would give away a hidden optimum. */
  toGo: number | null;
} | {
  state: "searching";
} | {
  state: "unsolvable";
} | {
  state: "lost";
} | {
  state: "unknown";
};

/** What the player should be told about an [`Action`]. */
export type Remark = "NoSuchMove" | "NothingToUndo" | "NothingToRedo" | "Restarted";

/** Something that the player does. */
export type Action = {
  Go: Direction;
} | {
  Play: string;
} | "Undo" | "Redo" | "Restart" | "Hint" | "PlayHint" | "NextPiece" | "PreviousPiece" | {
  Choose: string;
} | {
  ChooseAt: Cell;
} | {
  GoTo: Cell;
} | {
  Drag: Cell[];
} | {
  Resume: string[];
} | "ToggleOptimum";

/** News of the job with this number. */
export type Delivery = {
  job: number;
  news: unknown;
};

export type Trial = {
  problem: string;
  language: Language;
  code: string;
  boards: Boards;
};

export type Language = "python" | "javascript";

export type Boards = {
  given: string;
} | {
  made: {
    seed: number;
    seconds: number;
    maxSide: number;
    maxBoards: number | null;
  };
};

export type Report = {
  tried: number;
  longestSide: number;
  isShort: boolean;
  finding: Finding | null;
  gap: Gap | null;
};

/** A board on which the solution fails. */
export type Finding = {
  fault: Fault;
  given: string;
  expected: string;
  input: string;
  rows: number;
  cols: number;
  /** Those of an optimal solution, and the same in the puzzle's notation. */
  moves: string[];
  solution: string;
  film: Film | null;
  explanations: Explanation[];
};

export type Fault = "wrong" | "crash" | "time" | "memory";

/** What is known or likely about the cause of a fault. It displays in English, and the page has its own sentence for each in Korean. */
export type Explanation = {
  kind: "beyondCap";
  needed: number;
  metric: string;
  id: string;
  cap: number;
} | {
  kind: "carriedOver";
} | {
  kind: "spacing";
} | {
  kind: "extraLines";
} | {
  kind: "knownMistake";
  mistake: string;
  boards: number;
} | {
  kind: "onlyUnsolvable";
  answer: string;
} | {
  kind: "onlyNotSquare";
} | {
  kind: "offByOne";
  excess: number;
  count: number;
  all: number;
};

/** A board on which the page could not run the solution to its end. */
export type Gap = {
  rows: number;
  cols: number;
  /** There is none if the time ran out. */
  error: string | null;
};

/** How far a search has come. */
export type Progress = {
  expanded: number;
  lowerBound: number;
  metric: string;
  /** If a better solution has just been found: what to show if the search is stopped. */
  best: Answer | null;
};

export type HuntProgress = {
  tried: number;
  isShrinking: boolean;
};

/** How one run of a solution ended. */
export type Outcome = {
  printed: string;
} | {
  returned: string[];
} | {
  crashed: string;
} | {
  overflowed: string;
} | {
  unusable: string;
};

/** What has been found of one level. */
export type Surveyed = {
  /** Counted from 0. */
  level: number;
  /** It is the same for levels that look the same. */
  look: string;
  verdict: Verdict;
};

export type Verdict = "unsolvable" | "invalid" | "unknown" | "open" | number;
