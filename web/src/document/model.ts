// The one document that all the tabs show. No tab has a copy of any part of it.

import type { Decoded } from "../engine/methods";
import type { Answer, Entry, Report, Source } from "../engine/types";
import type { Patch } from "./patch";

export const TABS = ["solve", "play", "test"] as const;
export type Tab = (typeof TABS)[number] | "start";

/** The longest text that the page takes, in characters. A text box is too slow for more. */
export const MOST_TEXT = 3_000_000;
/** The puzzle of a text that waits on the first screen to be told whose it is. */
export const UNCHOSEN = "";

export type FileInfo = { name: string } & Omit<Decoded, "text">;

/** A board or a collection, as text. */
export interface Board {
  text: string;
  settings: Source["settings"];
  /** The file that it was opened from. */
  file: FileInfo | null;
  /** Where its last change came from. */
  origin: "text" | "picture" | "link";
}

/** What the user has made. Each change to it can be undone. */
export interface Work {
  puzzle: string;
  /** By puzzle. One that has none shows its example. */
  boards: Record<string, Board>;
  /** The moves played, one on each line, by the key of their board. */
  games: Record<string, string>;
  /** By problem. */
  code: Record<string, string>;
}

/** Which part of it is shown. */
export interface View {
  tab: Tab;
  /** By puzzle, and counted from 0. */
  levels: Record<string, number>;
  problem: string;
}

/** How a board on which earlier code failed did in a later test. */
export interface Retrial {
  input: string;
  rows: number;
  cols: number;
  result: "passed" | "failed" | "untried";
}

export interface Test {
  /** The code that was tested. */
  code: string;
  report: Report;
  timeLimit: number;
  retrials: Retrial[];
}

/** What the engine has worked out. Each is kept under what it is about, so no change makes it untrue. */
export interface Results {
  /** By the key of their board and its level, the latest last. */
  answers: Record<string, Answer>;
  /** The last test of each problem. */
  tests: Record<string, Test>;
}

/** How to get the work of an earlier or a later time, and where the change between the two is seen. */
export interface Step {
  patch: Patch;
  view: View;
}

export interface Document {
  work: Work;
  view: View;
  results: Results;
  /** In each, the nearest step is the last. */
  past: Step[];
  future: Step[];
}

export function entryOf(catalogue: Entry[], name?: string | null): Entry | undefined {
  return catalogue.find((entry) => entry.name === name);
}

export function newBoard(text: string, origin: Board["origin"] = "text"): Board {
  return { text, settings: {}, file: null, origin };
}

export function boardOf({ puzzle, boards }: Work, catalogue: Entry[]): Board {
  return boards[puzzle] ?? newBoard(entryOf(catalogue, puzzle)?.example ?? "");
}

export function sourceOf({ work, view }: Document, catalogue: Entry[]): Source {
  const { text, settings } = boardOf(work, catalogue);
  return { puzzle: work.puzzle, text, settings, level: view.levels[work.puzzle] ?? 0 };
}

/** A record with another value for a key, or with none. */
export function withEntry<T>(record: Record<string, T>, key: string, value?: T): Record<string, T> {
  const { [key]: _, ...others } = record;
  return value === undefined ? others : { ...others, [key]: value };
}
