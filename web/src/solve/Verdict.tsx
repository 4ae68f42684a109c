// How a search is going, or how it ended.

import type { JSX } from "preact";
import { usePage } from "../context";
import { Counts, Stopwatch } from "../controls";
import { entryOf } from "../document/model";
import type { Answer } from "../engine/types";
import type { Words } from "../words/en";
import type { Attempt } from "./useSolver";

export function headline({ status, solution, metric }: Answer, words: Words): string {
  return words.verdicts[status](words.amount(solution?.cost ?? 0, metric));
}

/** The cost of the best solution of a search that has not ended with one. */
function Unproved({ answer }: { answer: Answer }): JSX.Element {
  const { words } = usePage();
  return <p>{headline({ ...answer, status: "found" }, words)}</p>;
}

export function Searching({ attempt }: { attempt: Attempt }): JSX.Element {
  const { words } = usePage();
  const { isRunning, started, progress } = attempt;
  return (
    <>
      <h2>{isRunning ? words.searching : words.stopped}</h2>
      {isRunning && <Stopwatch label={words.searching} started={started} />}
      {progress?.best && <Unproved answer={progress.best} />}
      {progress && (
        <p aria-live="off">
          {words.atLeast(words.amount(progress.lowerBound, progress.metric))}{" "}
          <span class="aside">{words.states(progress.expanded)}</span>
        </p>
      )}
    </>
  );
}

export function Verdict({ answer }: { answer: Answer }): JSX.Element {
  const { words, catalogue, reading } = usePage();
  const { metric, solution, lowerBound, expanded, seconds, forJudge, conventions } = answer;
  const isForJudge = entryOf(catalogue, reading.source.puzzle)?.problem;
  const proved = solution ? words.provedBest : words.provedUnsolvable;
  return (
    <>
      <h2>
        {headline(answer, words)}
        <Counts counts={solution?.counts ?? []} metric={metric} />
      </h2>
      {solution && lowerBound !== null && answer.status !== "found" && <Unproved answer={answer} />}
      <p>
        {lowerBound === null ? proved : words.atLeast(words.amount(lowerBound, metric))}{" "}
        <span class="aside">
          {words.states(expanded)}, {words.seconds(seconds)}
        </span>
      </p>
      {conventions.map(([key, value]) => (
        <p key={key} class="aside">
          {words.solvedFor} <code>{`${key}: ${value}`}</code>
        </p>
      ))}
      {isForJudge && lowerBound === null && (
        <p>
          {words.judgeExpects} <code>{forJudge}</code>
        </p>
      )}
    </>
  );
}
