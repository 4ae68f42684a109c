// The ways in which a puzzle gets a board. None of them drops a text of the user's.

import { ask } from "../engine/pool";
import type { Entry, Source } from "../engine/types";
import {
  type Board,
  entryOf,
  type FileInfo,
  newBoard,
  type Tab,
  UNCHOSEN,
  withEntry,
} from "./model";
import { splice } from "./patch";
import type { Store } from "./store";

/** The tab in which to show a board that has just been chosen. */
function boardTab({ document }: Store): Tab {
  return document.view.tab === "play" ? "play" : "solve";
}

/** Shows a board as that of a puzzle. */
export function openBoard(
  store: Store,
  puzzle: string,
  board: Board,
  level = 0,
  tab = boardTab(store),
): void {
  const { work, view } = store.document;
  store.change(
    { puzzle, boards: withEntry(work.boards, puzzle, board) },
    { tab, levels: withEntry(view.levels, puzzle, level) },
  );
}

/** Of the readers of a text, those to offer: the puzzles, or else the problems. */
export function offered(readers: string[], catalogue: Entry[]): Entry[] {
  const entries = catalogue.filter(({ name }) => readers.includes(name));
  return entries.some(({ problem }) => !problem)
    ? entries.filter(({ problem }) => !problem)
    : entries;
}

/** Opens a text from outside as the puzzle that it names, the `present` one, or the only one that reads it. */
export async function openText(
  store: Store,
  present: string,
  text: string,
  file: FileInfo | null,
): Promise<void> {
  const { named, readers } = await ask("recognize", text);
  const [only, ...others] = offered(readers, store.catalogue);
  const found = named ?? (others.length === 0 ? only?.name : null);
  const puzzle = readers.includes(present) ? present : (found ?? present);
  openBoard(store, puzzle, { ...newBoard(text), file });
}

/** What replaces most of a text is another text, with no file and no settings. */
export function isAnotherText(old: string, text: string): boolean {
  const [start, end] = splice(old, text);
  return 2 * (end - start) > old.length;
}

/** Takes the text of the box, after one key or after a paste. */
export function enterText(store: Store, puzzle: string, text: string, isKey: boolean): void {
  const { work } = store.document;
  const old = puzzle === work.puzzle ? store.board : newBoard("");
  const board: Board = { ...old, text, origin: "text" };
  const part = { puzzle, boards: withEntry(work.boards, puzzle, board) };
  if (isKey) store.type(part);
  else if (isAnotherText(old.text, text)) openBoard(store, puzzle, newBoard(text));
  else store.change(part);
}

/** Takes a change that the engine makes. Returns whether it could make it. */
export async function editBoard(
  store: Store,
  make: (source: Source) => Promise<Source | null>,
): Promise<boolean> {
  const { source } = store;
  const edited = await make(source);
  const { work } = store.document;
  const isCurrent = work.puzzle === source.puzzle && store.board.text === source.text;
  const isChange =
    edited?.text !== source.text ||
    JSON.stringify(edited.settings) !== JSON.stringify(source.settings);
  if (edited && isChange && isCurrent) {
    const { text, settings } = edited;
    const board: Board = { ...store.board, text, settings, origin: "picture" };
    store.change({ boards: withEntry(work.boards, work.puzzle, board) });
  }
  return edited !== null;
}

/** Turns to a puzzle, and its own board. A text that was waiting for its puzzle becomes that board. */
export function turnTo(store: Store, puzzle: string): void {
  if (store.document.work.puzzle === UNCHOSEN && store.board.text.trim())
    carry(store, puzzle, false);
  else store.change({ puzzle }, { tab: boardTab(store) });
}

/** The same, but the user's text comes along, unless it is plainly meant for the present puzzle. */
export async function choosePuzzle(store: Store, puzzle: string): Promise<void> {
  const { work, view } = store.document;
  const hasOwn = (name: string): boolean =>
    !!work.boards[name]?.text.trim() &&
    work.boards[name].text !== entryOf(store.catalogue, name)?.example;
  if (work.puzzle === UNCHOSEN || !hasOwn(work.puzzle)) return turnTo(store, puzzle);

  const { named, readers } = await ask("recognize", store.board.text);
  const [isReadHere, isReadThere] = [readers.includes(work.puzzle), readers.includes(puzzle)];
  // Where its error would be shown, a board with a mistake in it is not traded for an example.
  const isOnlyText = view.tab === "solve" && !hasOwn(puzzle);
  const comesAlong = named
    ? isReadThere && !!entryOf(store.catalogue, puzzle)?.problem
    : isReadThere || !isReadHere || isOnlyText;
  if (comesAlong) carry(store, puzzle, isReadHere);
  else turnTo(store, puzzle);
}

/** Makes the present text the board of another puzzle. */
function carry(store: Store, puzzle: string, leavesCopy: boolean): void {
  const { work, view } = store.document;
  const left = leavesCopy ? work.boards : withEntry(work.boards, work.puzzle);
  store.change(
    { puzzle, boards: withEntry(left, puzzle, { ...store.board, settings: {}, origin: "text" }) },
    { tab: boardTab(store), levels: withEntry(view.levels, puzzle, store.source.level) },
  );
}

/** The text has turned out to name another puzzle. It moves there, and the one before it comes back. */
export function followName(store: Store, puzzle: string): void {
  const [{ work, view }, board, { level }] = [store.document, store.board, store.source];
  store.amend((before) => {
    const earlier = before.boards[work.puzzle];
    const left = withEntry(
      work.boards,
      work.puzzle,
      earlier?.text === board.text ? undefined : earlier,
    );
    return { puzzle, boards: withEntry(left, puzzle, board) };
  });
  store.show({ levels: withEntry(view.levels, puzzle, level) });
}
