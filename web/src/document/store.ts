// Changes the document, and keeps its one history.

import type { Entry, Source } from "../engine/types";
import {
  type Board,
  boardOf,
  type Document,
  type Results,
  type Step,
  sourceOf,
  type Tab,
  type View,
  type Work,
} from "./model";
import { diff, patched } from "./patch";

/** A pause of so many milliseconds ends a run of keys. */
const PAUSE = 1000;

export class Store {
  /** Gets what a task throws. */
  onError: (error: unknown) => void = (error) => reportError(error);
  #document: Document;
  #lastKey = 0;
  #queue = Promise.resolve();
  #waiting = 0;
  readonly #listeners = new Set<() => void>();

  constructor(
    document: Document,
    readonly catalogue: Entry[],
  ) {
    this.#document = document;
  }

  get document(): Document {
    return this.#document;
  }

  get board(): Board {
    return boardOf(this.#document.work, this.catalogue);
  }

  get source(): Source {
    return sourceOf(this.#document, this.catalogue);
  }

  /** Whether a change is still under way. */
  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Calls the listener after each change, until the function that it returns is called. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Runs a task once the earlier ones are done, so that changes which need the engine keep their order. */
  inTurn(task: () => unknown): void {
    const count = (more: number): void => {
      this.#waiting += more;
      this.#set({});
    };
    this.#queue = this.#queue
      .then(task)
      .catch((error) => this.onError(error))
      .then(() => count(-1));
    count(1);
  }

  show(view: Partial<View>): void {
    this.#lastKey = 0;
    this.#set({ view: { ...this.#document.view, ...view } });
  }

  record(results: Partial<Results>): void {
    this.#set({ results: { ...this.#document.results, ...results } });
  }

  /** Makes a change that can be undone. */
  change(part: Partial<Work>, shown: Partial<View> = {}): void {
    const { work: before, view, past, future } = this.#document;
    const work = { ...before, ...part };
    const patch = diff(work, before);
    if (!patch) {
      this.show(shown);
      return;
    }
    // What was undone is not dropped. It becomes the past, so that Undo still leads to it.
    const steps = [...past];
    let undone = before;
    for (const step of future.toReversed()) {
      const [later, back] = taken(undone, step);
      undone = later;
      steps.push(back);
    }
    const back = diff(before, undone);
    if (back) steps.push({ patch: back, view: future[0]?.view ?? view });
    steps.push({ patch, view });
    this.#lastKey = 0;
    this.#set({ work, view: { ...view, ...shown }, past: steps, future: [] });
  }

  /** The same for one key that was typed. A run of them is undone as one. */
  type(part: Partial<Work>): void {
    if (Date.now() - this.#lastKey < PAUSE) this.amend(() => part);
    else this.change(part);
    this.#lastKey = Date.now();
  }

  /** Makes a change a part of the last one. `make` gets the work before that. */
  amend(make: (before: Work) => Partial<Work>): void {
    const { work: now, past, future } = this.#document;
    const last = past.at(-1);
    if (!last || future.length > 0) {
      this.change(make(now));
      return;
    }
    const before = patched(now, last.patch);
    const work = { ...now, ...make(before) };
    const patch = diff(work, before);
    // A run that has come to nothing is over.
    if (!patch) this.#lastKey = 0;
    this.#set({ work, past: [...past.slice(0, -1), ...(patch ? [{ ...last, patch }] : [])] });
  }

  undo(): void {
    // From another tab, the moves of a game are undone together.
    const isAway = this.#document.view.tab !== "play";
    const isMove = (): boolean => tabsOf(this.#document.past.at(-1))[0] === "play";
    const isGame = isAway && isMove();
    do this.#travel("past", "future");
    while (isGame && isMove());
  }

  redo(): void {
    this.#travel("future", "past");
  }

  /** Takes a step, and turns to where it can be seen. */
  #travel(from: "past" | "future", to: "past" | "future"): void {
    const document = this.#document;
    const step = document[from].at(-1);
    if (!step) return;
    const [work, back] = taken(document.work, step);
    const tabs = tabsOf(step);
    const tab = tabs.includes(document.view.tab) ? document.view.tab : tabs[0];
    const part = tab === "test" ? { problem: step.view.problem } : { levels: step.view.levels };
    this.#lastKey = 0;
    this.#set({
      work,
      view: { ...document.view, ...part, tab: tab ?? document.view.tab },
      [from]: document[from].slice(0, -1),
      [to]: [...document[to], back],
    });
  }

  #set(part: Partial<Document>): void {
    this.#document = { ...this.#document, ...part };
    for (const listener of this.#listeners) listener();
  }
}

/** The work after a step, and the step back from there. */
function taken(work: Work, { patch, view }: Step): [Work, Step] {
  const after = patched(work, patch);
  return [after, { patch: diff(after, work) ?? { fields: {} }, view }];
}

/** The tabs that show what a step changes. */
function tabsOf(step?: Step): Tab[] {
  const changes = (part: keyof Work): boolean =>
    !!step && "fields" in step.patch && part in step.patch.fields;
  if (changes("boards") || changes("puzzle")) return ["solve", "play"];
  if (changes("code")) return ["test"];
  return changes("games") ? ["play"] : [];
}
