import type { Entry, Explanation } from "../engine/types";

const number = (value: number): string => value.toLocaleString("en");
const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e5) / 10} MB`;

function amount(count: number, plural: string): string {
  const singular = plural.replace(/(sh|ch|x|ss)es$|s$/, "$1");
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

function explain(explanation: Explanation): string {
  switch (explanation.kind) {
    case "beyondCap":
      return `This board needs ${amount(explanation.needed, explanation.metric)}; ${explanation.id} allows ${explanation.cap}.`;
    case "carriedOver":
      return "Each of these cases gets its right answer when it is alone. Check what your code keeps from one case to the next.";
    case "spacing":
      return "The output differs only in spaces, line breaks or letter case, but the judge rejects that.";
    case "extraLines":
      return "The right answer is in the output, but the judge accepts no other line.";
    case "knownMistake":
      return `This looks like a known mistake: ${explanation.mistake}. That gives your answers on all ${explanation.boards} boards that were compared.`;
    case "onlyUnsolvable":
      return `It fails only on boards with no solution, where the answer is ${explanation.answer}.`;
    case "onlyNotSquare":
      return "It fails only on boards that are not square. Are rows and columns swapped?";
    case "offByOne":
      return `Your answer is 1 ${explanation.excess > 0 ? "more" : "less"} than the right one on ${explanation.count} of ${explanation.all} boards with a solution. Check whether the first and the last step count.`;
  }
}

export const en = {
  code: "en",
  language: "English",
  amount,
  /** A word of the engine's or a plugin's: a colour, a direction, or the name of a tool. */
  term: (word: string): string => word,
  /** The same for a title, a summary, the help of a tool, or a known mistake. */
  phrase: (text: string): string => text,
  nameOf: ({ problem, name, title }: Entry): string => (problem ? name : title),

  // The first screen.
  motto: "The shortest solution to a grid puzzle",
  pitch:
    "Paste a board, and this page solves it and proves that no solution is shorter. You can also draw a board, play it with hints, or find the board on which your own code fails.",
  yourBoard: "Your board",
  whichPuzzle: "Which puzzle is this? It can be read as:",
  noReader: "No puzzle can read this yet. Choose its puzzle below, to see where the mistake is.",
  tryExample: "Or start from an example",
  allPuzzles: "All puzzles",
  orProblem: "A judge's problem",
  chooseProblem: "Baekjoon, LeetCode, Programmers…",

  // The frame.
  tabs: { solve: "Solve", play: "Play", test: "Test my code" },
  copyLink: "Copy link",
  copied: "Copied",
  cannotCopy: "The browser did not allow the copy. Select the text, and copy it by hand.",
  lightTheme: "Light theme",
  darkTheme: "Dark theme",
  close: "Close",
  privacy: "Everything runs in your browser. Your boards and your code are sent nowhere.",
  brokenLink: "This link is broken, or a part of it is missing. Your own board is unchanged.",
  tooLargeToShare: "This board is too large for a link. Share its text as a file.",
  tooLong: (size: number, most: number): string =>
    `That is ${megabytes(size)}, and this page takes up to ${megabytes(most)}. Your text is unchanged. The puzzle command reads larger files.`,
  notText: (name: string): string => `${name} is not a text file. Your text is unchanged.`,
  cannotStore: "The browser has no room to keep this for your next visit. Save it as a file.",
  failed: (cause: string): string => `That did not work: ${cause}`,

  // Choosing.
  puzzle: "Puzzle",
  puzzles: "Puzzles",
  problem: "Problem",
  problems: "Judges' problems",
  level: "Level",
  back: "One level back",
  forward: "One level on",
  showPictures: "Choose by picture",
  rules: "Rules",
  notation: "How moves are written",
  input: "Input",
  output: "Output",

  // Editing.
  board: (rows: number, cols: number): string =>
    `A board of ${amount(rows, "rows")} and ${amount(cols, "columns")}.`,
  cell: (row: number, col: number, things: string): string =>
    `Row ${row}, column ${col}: ${things}`,
  boardText: "Board as text",
  exampleText: "The example, as text",
  pasteBoard: "Paste a board here, or drop a file on the page.",
  openFile: "Open a file",
  saveFile: "Save",
  emptyBoard: "Empty board",
  example: "Example",
  tools: "Tools",
  drag: "drag",
  dragHelp: (hasTools: boolean): string =>
    hasTools
      ? "Drag a piece or a goal, or choose a tool."
      : "Drag a piece onto another, to swap the two.",
  editKeys: "Arrow keys move the cursor, and Enter taps. Hold Shift to drag or draw.",
  editTouch: "A swipe up or down scrolls. To drag or draw that way, rest your finger first.",
  needs: "To finish the board, add:",
  mendInPicture: "Change it with the tools, or undo.",
  cannotRewrite:
    "The format of this file has no way to say that, so nothing was changed. Edit the text, or paste this level alone.",
  setting: "holds for every level. It is not in the text, whose format has no place for it.",
  remove: "Remove",
  rows: "Rows",
  columns: "Columns",
  undo: "Undo",
  redo: "Redo",
  pick: (part: string): string => `Choose the ${part}`,
  options: "Options",
  byDefault: "default",
  error: "Error",
  warning: "Warning",
  at: (line: number, column: number): string => `line ${line}, column ${column}`,
  readAs: "Read it as:",
  noPicture: "The board is drawn here once its text can be read.",
  tooLargeToDraw: "This board is too large to draw. It can still be solved.",

  // Solving.
  solve: "Solve it",
  stop: "Stop",
  editBoard: "Edit the board",
  findAny: "Find any solution",
  searching: "Searching…",
  stopped: "Stopped",
  verdicts: {
    solved: (cost: string): string => `Best solution: ${cost}`,
    found: (cost: string): string => `Found ${cost}, maybe not the best`,
    unsolvable: (): string => "No solution",
    outOfMemory: (): string => "Gave up at the memory limit",
    stopped: (): string => "Stopped",
    gaveUp: (): string => "Gave up",
  },
  provedBest: "It is proved that none is better.",
  provedUnsolvable: "This is proved.",
  atLeast: (cost: string): string => `A solution needs at least ${cost}.`,
  states: (count: number): string => amount(count, "states"),
  seconds: (seconds: number, digits = 2): string => `${seconds.toFixed(digits)} s`,
  solvedFor: "This is the answer for",
  judgeExpects: "The judge expects",
  moves: "Moves",
  copyMoves: "Copy the moves",
  saveSvg: "Save as SVG",
  nextRound: "Next round",
  toStart: "To the start",
  stepBack: "One move back",
  playSolution: "Play the moves",
  pause: "Pause",
  stepOn: "One move on",
  toEnd: "To the end",
  position: "Move",

  // Analysing.
  analysis: {
    title: "Analysis",
    working: "Analysing…",
    needsBoard: "The figures come once the board can be read.",
    optimum: "Optimum",
    states: "Positions",
    dead: "Dead ends",
    hardest: "Hardest position",
    solutions: "Optimal solutions",
    ideas: "Ideas",
    spare: "Spare parts",
    tooMany: "not found within the limits",
    orMore: (count: number): string => `${count} or more`,
    parts: (pieces: number, walls: number): string =>
      pieces + walls === 0 ? "none" : `${amount(pieces, "pieces")}, ${amount(walls, "walls")}`,
    help: "Solutions are one idea if each piece goes the same ways in turn. A spare part has a ? on the board: without it, the optimum is the same.",
  },

  comparison: {
    title: "All levels",
    before: "Before",
    now: "Now",
    change: "Change",
    verdicts: { unsolvable: "no solution", invalid: "error", open: "…", unknown: "not found" },
    changes: {
      shorter: "shorter",
      longer: "longer",
      unsolvable: "now unsolvable",
      solvable: "now solvable",
    },
    keep: "Compare with this version",
    help: "Change the text, and this table shows which levels become shorter, longer or unsolvable.",
  },

  // Playing.
  cannotPlay: "This board has an error. The Solve tab shows where.",
  playTouch: "Drag a piece, swipe, or tap where to go.",
  playKeys:
    "Arrow keys move. Space or a piece's letter chooses it. Backspace takes a move back. ? shows a hint, and Enter plays it. Page Down is the next level.",
  takeBack: "Take back",
  restart: "Restart",
  nextLevel: "Next level",
  hint: "Hint",
  playHint: "Play the hint",
  showOptimum: "Show the optimum",
  hideOptimum: "Hide the optimum",
  randomBoard: "New random board",
  difficulty: "Difficulty",
  difficulties: { easy: "Easy", medium: "Medium", hard: "Hard" },
  stopMaking: "Making a board… Stop",
  chosen: (piece: string): string => `${piece} is chosen.`,
  won: "Solved!",
  wonBest: "Solved! No solution is better.",
  wonOver: (more: string): string => `Solved, with ${more} more than the optimum.`,
  optimum: {
    known: (cost: string): string => `The optimum is ${cost}.`,
    searching: (cost: string): string => `The optimum is at least ${cost}. Still searching…`,
    unknown: (cost: string): string => `The optimum is at least ${cost}. The search gave up.`,
    unsolvable: (_: string): string => "This board has no solution.",
  },
  hints: {
    optimal: {
      move: (name: string): string => `Follow the arrow: ${name}.`,
      toGo: (cost: string): string => `The goal is ${cost} away.`,
    },
    unproved: {
      move: (name: string): string => `Try the arrow: ${name}. It may not be the best move.`,
      toGo: (cost: string): string => `That way takes ${cost}.`,
    },
  },
  noHint: {
    searching: "Looking for a hint…",
    unsolvable: "This board has no solution.",
    lost: "There is no way to the goal from here. Undo, or restart.",
    unknown: "This position is too hard for a hint.",
  },
  remarks: {
    NoSuchMove: "That move is not possible.",
    NothingToUndo: "There is no move to take back.",
    NothingToRedo: "There is nothing to redo.",
    Restarted: "Restarted. Undo brings your moves back.",
  },

  // Testing.
  overtime:
    "If few boards fit in that time, the test goes on with small ones, for up to three times as long.",
  aboutTest:
    "Paste your solution as you would submit it. The page tries it on many boards, and shows a small one on which it fails.",
  codeLanguage: "Language",
  otherLanguage: "Another language",
  yourCode: "Your code",
  noCode: "Paste your code first.",
  findFault: "Find a failing board",
  budget: "Seconds for the whole test",
  timeLimit: "Seconds for one board",
  useCommand:
    "For C, C++, Java, Kotlin or Swift, install the puzzle command. Then run this, with the name of your own file:",
  command: "Command",
  copyCommand: "Copy the command",
  commandCan: "If your code is right as it is, test it with the command; see “Another language”.",
  starting: "Starting…",
  hunting: "Trying boards…",
  shrinking: "Found a fault. Making the board smaller…",
  unusable: "Your code could not be tested here",
  notAllTested: "Your code could not be tested here on every board",
  reason: "Reason",
  showLine: (line: number): string => `Go to line ${line}`,
  earlierCode: "This is the result of your code before its last change.",
  earlierBoards: "Boards on which your code failed before",
  retrials: { passed: "passes now", failed: "still fails", untried: "not tried" },
  /** Without the seconds, it was not the time that ran out. */
  gap: (rows: number, cols: number, seconds: number | null): string =>
    `On a ${rows}×${cols} board, your code ${seconds ? `took more than ${seconds} s` : "filled the browser's stack or memory"}. That need not be a fault: a browser is slower than the judge, and has less room.`,
  explain,
  boards: (count: number): string => amount(count, "boards"),
  faults: {
    none: "No fault found",
    wrong: "Wrong answer on this board",
    crash: "Your code crashed on this board",
    time: "Time limit exceeded on this board",
    memory: "Memory limit exceeded on this board",
  },
  triedBoards: (count: number, side: number): string =>
    `Your code was right on ${amount(count, "boards")}, with sides of up to ${side}.`,
  triedOthers: (count: number): string => `It was right on ${amount(count, "other boards")}.`,
  fewBoards: "Few boards were tried, so a fault may have been missed.",
  noProof:
    "This does not prove that it is correct. Another run tries other boards. The puzzle command also tests the judge's limits on time and memory.",
  yourAnswer: "Your answer",
  rightAnswer: "Right answer",
  nothing: "none; it printed nothing",
  noneWithin: (seconds: number): string => `none within ${seconds} s`,
  timeAdvice: "Your code was stopped. This board is so small that it probably loops for ever.",
  copyInput: "Copy the input",
  openInSolver: "Open in Solve",
};

export type Words = typeof en;
