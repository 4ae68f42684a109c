// The course of a test: first the boards on which earlier code failed, and then new ones.

import type { Retrial, Test } from "../document/model";
import { Engine } from "../engine/engine";
import type { Submission } from "../engine/methods";
import { ask, randomSeed } from "../engine/pool";
import type { Boards, HuntProgress, Report } from "../engine/types";

/** Larger boards could not be drawn. */
const MOST_SIDE = 200;
/** A test goes on with boards of this side, if a larger one was too much, or if it has tried too few. */
const SMALL_SIDE = 16;
/** Some faults show on only one small board in 500. */
const ENOUGH_BOARDS = 4000;
/** To try that many on a slow or a busy machine, a test gets so many more budgets. */
const OVERTIME = 3;
/** So many failing boards of a problem are kept. */
const MOST_KEPT = 8;

export interface Order {
  problem: string;
  submission: Submission;
  /** The seconds for the whole hunt, and for one run. */
  budget: number;
  timeLimit: number;
}

/** The boards on which code has failed, up to and in a test. The latest is the first. */
export function failuresOf(test?: Test): Retrial[] {
  const { finding } = test?.report ?? {};
  const others = test?.retrials.filter(({ input }) => input !== finding?.input) ?? [];
  const boards = [...(finding ? [finding] : []), ...others].slice(0, MOST_KEPT);
  return boards.map(({ input, rows, cols }) => ({ input, rows, cols, result: "untried" }));
}

export async function hunt(
  order: Order,
  earlier: Retrial[],
  signal: AbortSignal,
  onProgress: (progress: HuntProgress) => void,
): Promise<Test> {
  const bench = new Bench(order, signal, onProgress);
  const made = (
    seconds: number,
    maxSide: number,
    maxBoards: number | null = null,
  ): Promise<Report> => bench.try({ made: { seed: randomSeed(), seconds, maxSide, maxBoards } });
  const retrials = structuredClone(earlier);
  const test = (report: Report): Test => ({
    code: order.submission.code,
    timeLimit: order.timeLimit,
    retrials,
    report,
  });
  try {
    let failed: Report | null = null;
    for (const retrial of retrials) {
      const report = await bench.try({ given: retrial.input });
      if (!report.gap) retrial.result = report.finding ? "failed" : "passed";
      if (report.finding) failed ??= report;
      // Each would take the whole time limit.
      if (report.finding?.fault === "time") return test(failed ?? report);
    }
    if (failed?.finding) {
      // One board shows no pattern, so the probes are run for the diagnosis.
      const own = failed.finding.explanations;
      const probed = (await made(0, SMALL_SIDE)).finding?.explanations ?? [];
      own.push(
        ...probed.filter(
          ({ kind }) => kind !== "beyondCap" && own.every((other) => other.kind !== kind),
        ),
      );
      return test(failed);
    }

    const report = await made(order.budget, MOST_SIDE);
    const { finding, gap, tried, longestSide } = report;
    const isDone = gap ? Math.max(gap.rows, gap.cols) <= SMALL_SIDE : tried >= ENOUGH_BOARDS;
    if (finding || isDone) return test(report);
    const small = await made(OVERTIME * order.budget, SMALL_SIDE, ENOUGH_BOARDS);
    if (small.finding) return test(small);
    return test({
      ...report,
      tried: tried + small.tried,
      longestSide: Math.max(longestSide, small.longestSide),
      isShort: report.isShort || tried + small.tried < ENOUGH_BOARDS,
      gap: gap ?? small.gap,
    });
  } finally {
    bench.close();
  }
}

/** A worker that has the user's code. At the time limit it is ended, and the next try gets another. */
class Bench {
  #engine: Engine | null = null;

  constructor(
    readonly order: Order,
    readonly signal: AbortSignal,
    readonly onProgress: (progress: HuntProgress) => void,
  ) {
    signal.addEventListener("abort", () => this.close());
  }

  async try(boards: Boards): Promise<Report> {
    const { problem, submission, timeLimit } = this.order;
    const trial = { problem, language: submission.language, code: submission.code, boards };
    if (!this.#engine || this.#engine.ending) {
      this.#engine = new Engine();
      if (this.signal.aborted) this.close();
      await this.#engine.ask("load", submission);
    }
    let [timer, tried, late] = [0, 0, null as string | null];
    try {
      return await this.#engine.ask("stress", trial, (news) => {
        if (!("running" in news)) {
          tried = news.tried;
          return this.onProgress(news);
        }
        clearTimeout(timer);
        if (news.running === null) return;
        timer = setTimeout(() => {
          late = news.running;
          this.close();
        }, timeLimit * 1000);
      });
    } catch (error) {
      if (late === null) throw error;
      return { ...(await ask("timedOut", { ...trial, boards: { given: late } })), tried };
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#engine?.end();
  }
}
