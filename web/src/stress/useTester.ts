// The test of a user's code. Its result goes to the document.

import { usePage } from "../context";
import { withEntry } from "../document/model";
import { messageOf, Stopped } from "../engine/engine";
import type { HuntProgress } from "../engine/types";
import { type Job, useJob } from "../useJob";
import { failuresOf, hunt, type Order } from "./hunt";

/** A test that has no result: it is running, was stopped, or could not be made for some `reason`. */
interface Course {
  problem: string;
  is: "running" | "stopped" | "unusable";
  progress?: HuntProgress;
  reason?: string;
}

export type Trial = Course & Job;

export interface Tester {
  /** That of the present problem. */
  trial: Trial | null;
  start(order: Order): void;
}

export function useTester(): Tester {
  const { store } = usePage();
  const [trial, begin] = useJob<Course>();

  const start = async (order: Order): Promise<void> => {
    const { problem } = order;
    const { signal, update } = begin({ problem, is: "running" });
    try {
      const earlier = failuresOf(store.document.results.tests[problem]);
      const test = await hunt(order, earlier, signal, (progress) => update({ progress }));
      store.record({ tests: withEntry(store.document.results.tests, problem, test) });
      update(null);
    } catch (error) {
      const reason = messageOf(error);
      update(error instanceof Stopped ? { is: "stopped" } : { is: "unusable", reason });
    }
  };
  return { trial: trial?.problem === store.document.view.problem ? trial : null, start };
}
