// Stores the document in the browser.
//
// The work, its history and the answers belong to one visit, and outlast a reload. For later visits, each
// board, game, program and test also has a key of its own, so that two open pages do not write over each
// other. Answers are not kept for those, since a later release may correct one.

import { ask } from "../engine/pool";
import type { Entry } from "../engine/types";
import { recall, recallAll, remember } from "../storage";
import type { Place } from "./link";
import {
  type Board,
  type Document,
  entryOf,
  newBoard,
  type Results,
  type Test,
  UNCHOSEN,
  type View,
} from "./model";
import type { Store } from "./store";

type Visit = Omit<Document, "results"> & Pick<Results, "answers">;
type Shown = View & { puzzle: string };

/** The milliseconds for which a change may be unsaved, unless the page is left. */
const DELAY = 300;

/** Each record of the document, by the first word of its keys. */
function recordsOf({ work, results }: Document): Record<string, Record<string, unknown>> {
  const { boards: board, games: moves, code } = work;
  return { board, moves, code, test: results.tests };
}

/** The stored document, and whether it is that of this visit. */
export async function load(catalogue: Entry[]): Promise<[Document, boolean]> {
  await migrate();
  const [tests, visit] = [recallAll<Test>("test"), recall<Visit>("visit", "sessionStorage")];
  if (visit) {
    const { answers, ...rest } = visit;
    return [{ ...rest, results: { answers, tests } }, true];
  }

  const isKnown = (name: string): boolean => !!entryOf(catalogue, name);
  const first = catalogue.find((entry) => entry.problem)?.name ?? "";
  const { puzzle, ...view }: Shown = recall("view") ?? {
    puzzle: UNCHOSEN,
    tab: "solve",
    levels: {},
    problem: first,
  };
  const work = {
    puzzle: isKnown(puzzle) ? puzzle : UNCHOSEN,
    boards: recallAll<Board>("board"),
    games: recallAll<string>("moves"),
    code: Object.fromEntries(
      Object.entries(recallAll<string>("code")).filter(([name]) => isKnown(name)),
    ),
  };
  const problem = isKnown(view.problem) ? view.problem : first;
  return [
    { work, view: { ...view, problem }, results: { answers: {}, tests }, past: [], future: [] },
    false,
  ];
}

/** Version 1 had one `place` and one `game`. Its code is where it was. */
async function migrate(): Promise<void> {
  const [place, game] = [recall<Place>("place"), recall<[string, string[]]>("game")];
  if (!place) return;
  const { tab, puzzle, text, level, problem } = place;
  if (game) {
    // A game was known by its board's spec, or else by its level and its text.
    const [, number = "0", board = game[0]] = /^(\d+) (.*)$/s.exec(game[0]) ?? [];
    const source = { puzzle, text: board, level: Number(number), settings: {} };
    const opened = await ask("open", source).catch(() => null);
    if (opened && remember(`moves ${opened.key}`, game[1].join("\n"))) remember("game", undefined);
  }
  // There may be no room for two copies of the text.
  remember("place", undefined);
  if (!remember(`board ${puzzle}`, newBoard(text))) remember("place", place);
  remember("view", { puzzle, tab, levels: { [puzzle]: level }, problem } satisfies Shown);
}

/** Saves each change. `onFull` is called once, if the browser has no room for some of the work. */
export function keepSaved(store: Store, onFull: () => void): void {
  let [saved, timer, wasWhole] = [store.document, 0, true];
  const save = (): void => {
    clearTimeout(timer);
    const { document } = store;
    saveVisit(document);
    if (document === saved) return;
    const isWhole = saveRecords(document, saved);
    if (wasWhole && !isWhole) onFull();
    [saved, wasWhole] = [document, wasWhole && isWhole];
  };
  store.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, DELAY);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

/** Where there is no room for all of it, the answers are left out, and then the furthest steps. */
function saveVisit({ work, view, past, future, results: { answers } }: Document): void {
  const save = (visit?: Visit): boolean => remember("visit", visit, "sessionStorage");
  if (save({ work, view, past, future, answers })) return;
  for (
    let most = Math.max(past.length, future.length);
    most >= 0;
    most = Math.floor((most - 1) / 2)
  ) {
    const nearest = <T>(steps: T[]): T[] => steps.slice(Math.max(steps.length - most, 0));
    if (save({ work, view, past: nearest(past), future: nearest(future), answers: {} })) return;
  }
  save();
}

/** Saves what has changed. Returns whether there was room for the work. */
function saveRecords(document: Document, saved: Document): boolean {
  const old = recordsOf(saved);
  let isWhole = true;
  for (const [kind, record] of Object.entries(recordsOf(document))) {
    for (const key of Object.keys({ ...old[kind], ...record })) {
      const value = record[key];
      // A board that someone has sent does not take the place of the user's own.
      const isSent = kind === "board" && (value as Board | undefined)?.origin === "link";
      if (value !== old[kind]?.[key] && !isSent && !remember(`${kind} ${key}`, value))
        isWhole = false;
    }
  }
  remember("view", { ...document.view, puzzle: document.work.puzzle } satisfies Shown);
  return isWhole;
}
