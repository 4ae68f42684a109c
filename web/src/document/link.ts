// A place in the page, as the part of an address after `#`. A user's code is never in it.

import { ask } from "../engine/pool";
import type { Entry, Source } from "../engine/types";
import { entryOf, MOST_TEXT, TABS, type Tab, UNCHOSEN } from "./model";

export interface Place extends Source {
  tab: Tab;
  /** The problem that code is tested on. */
  problem: string;
}

/** The longest link that is made. */
const MOST_LINK = 30_000;

/** The link, unless the board is too large for one. Of a large collection, it has the one level. */
export async function toLink(place: Place, catalogue: Entry[]): Promise<string | null> {
  const whole = await toWholeLink(place, catalogue);
  if (whole) return whole;
  const text = (await ask("open", place).catch(() => null))?.editing?.spec;
  return text ? toWholeLink({ ...place, text, level: 0, settings: {} }, catalogue) : null;
}

async function toWholeLink(place: Place, catalogue: Entry[]): Promise<string | null> {
  const { tab, puzzle, text, level, settings, problem } = place;
  const fields = new URLSearchParams(tab === "test" ? { tab, problem } : { tab });
  if (tab === "start" || puzzle === UNCHOSEN) return tab === "test" ? `#${fields}` : "#tab=start";
  fields.set("puzzle", puzzle);
  if (level > 0) fields.set("level", String(level + 1));
  for (const setting of Object.entries(settings)) fields.append("set", setting.join("="));
  if (text !== entryOf(catalogue, puzzle)?.example) {
    const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    if (bytes.length > (MOST_LINK * 3) / 4) return null;
    const base64 = btoa(String.fromCharCode(...bytes));
    fields.set("board", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `#${fields}`;
}

/** Reads a link, and fails if it is broken. One with no problem has the `usual` one. */
export async function fromLink(link: string, catalogue: Entry[], usual: string): Promise<Place> {
  const fields = new URLSearchParams(link.slice(1));
  const tab = [...TABS, "start" as const].find((tab) => tab === (fields.get("tab") ?? "solve"));
  const entry = entryOf(catalogue, fields.get("puzzle"));
  const problem = fields.get("problem") ?? usual;
  const level = Number(fields.get("level") ?? 1) - 1;
  const needsNoBoard = (tab === "start" || tab === "test") && !fields.has("puzzle");
  const isProblem = entryOf(catalogue, problem)?.problem;
  if (!tab || !(entry || needsNoBoard) || !isProblem || level !== level >>> 0) {
    throw new Error("broken link");
  }
  const board = fields.get("board");
  const text = board === null ? (entry?.example ?? "") : await inflate(board);
  const settings = Object.fromEntries(
    fields.getAll("set").map((setting) => setting.split(/=(.*)/s)),
  );
  return { tab, problem, puzzle: entry?.name ?? UNCHOSEN, text, level, settings };
}

/** The format has a checksum, so a link that was cut or changed does not pass for another board. */
async function inflate(board: string): Promise<string> {
  const binary = atob(board.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; text.length <= MOST_TEXT; ) {
    const chunk = await reader.read();
    if (chunk.done) return text;
    text += chunk.value;
  }
  throw new Error("too large");
}
