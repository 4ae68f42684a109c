// The search for a solution. It ends when another board is shown, and its answer goes to the document.

import { useEffect } from "preact/hooks";
import { usePage } from "../context";
import { withEntry } from "../document/model";
import { ask, MEMORY, search } from "../engine/pool";
import type { Answer, Opened, Progress, Source } from "../engine/types";
import { type Job, useJob } from "../useJob";

/** So many answers are kept. */
const MOST_ANSWERS = 300;

interface Search {
  /** That of its answer. */
  key: string;
  isAny: boolean;
  isRunning: boolean;
  progress?: Progress;
}

export type Attempt = Search & Job;

export interface Solver {
  /** A search of the present board that is running, or was stopped with no solution. */
  attempt: Attempt | null;
  answer: Answer | null;
  start(isAny: boolean): void;
}

/** An answer for a judge may have the number of its case. */
const keyOf = ({ level }: Source, { key }: Opened): string => `${key} ${level}`;

export function useSolver(): Solver {
  const { store, reading, fail } = usePage();
  const [attempt, begin] = useJob<Search>();
  const key = reading.isFresh ? reading.opened && keyOf(reading.source, reading.opened) : undefined;
  const stopIfLeft = key !== undefined && attempt?.key !== key ? attempt?.stop : undefined;
  useEffect(() => stopIfLeft?.(), [stopIfLeft]);

  const solve = async (isAny: boolean): Promise<void> => {
    // The text may have been typed just now.
    const { source } = store;
    const opened = await ask("open", source);
    if (opened.error) return;
    const key = keyOf(source, opened);
    const { started, signal, update } = begin({ key, isAny, isRunning: true });
    let latest: Progress | undefined;
    const onProgress = (progress: Progress): void => {
      latest = { ...progress, best: progress.best ?? latest?.best ?? null };
      update({ progress: latest });
    };
    const record = (answer: Answer): void => {
      const answers = Object.entries(withEntry(store.document.results.answers, key, answer));
      store.record({ answers: Object.fromEntries(answers.slice(-MOST_ANSWERS)) });
      update(null);
    };
    const found = search("solve", { source, isAny, memory: MEMORY }, signal, onProgress);
    found.then(record, (error) => {
      if (latest?.best) {
        const { best, lowerBound, expanded } = latest;
        record({ ...best, lowerBound, expanded, seconds: (Date.now() - started) / 1000 });
      } else {
        update({ isRunning: false });
      }
      fail(error);
    });
  };

  return {
    attempt: attempt?.key === key ? attempt : null,
    answer: store.document.results.answers[key ?? ""] ?? null,
    start: (isAny) => store.inTurn(() => solve(isAny)),
  };
}
