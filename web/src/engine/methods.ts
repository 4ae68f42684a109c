// All that a worker answers: the engine's methods, and the few that are the worker's own.

import type {
  Methods as Generated,
  HuntProgress,
  Language,
  Progress,
  Statement,
  Surveyed,
} from "./types";

/** A user's code, and how its judge calls it. */
export interface Submission extends Pick<Statement, "site" | "signature"> {
  language: Language;
  code: string;
}

/** A file's text, and how it was saved. */
export interface Decoded {
  text: string;
  encoding: string;
  hasByteOrderMark: boolean;
}

export interface Methods extends Generated {
  decode: { request: Uint8Array; reply: Decoded | null };
  encode: { request: [text: string, encoding: string]; reply: Uint8Array<ArrayBuffer> };
  /** Makes the code ready for `stress`. */
  load: { request: Submission; reply: null };
}

/** What some methods tell while they run. */
export interface News extends Record<keyof Methods, unknown> {
  solve: Progress;
  survey: Surveyed;
  /** `running` is the input on which the code now starts, or null when it has ended. */
  stress: HuntProgress | { running: string | null };
}

export type Name = keyof Methods;
export type Call = { [M in Name]: { method: M; request: Methods[M]["request"] } }[Name];

/** What a worker sends. After a fatal error, it can do no more. */
export type Message =
  { news: unknown } | { ok: unknown; bytes: number } | { error: string; isFatal?: boolean };
