// How a test ended.

import type { JSX } from "preact";
import { Player } from "../board/Player";
import { usePage } from "../context";
import { CopyButton, Listing, Prose } from "../controls";
import { openBoard } from "../document/boards";
import { newBoard, type Retrial, type Test } from "../document/model";
import type { Finding, Report } from "../engine/types";
import { showInText } from "../TextBox";

export function Result({ problem, test }: { problem: string; test: Test }): JSX.Element {
  const { store, words } = usePage();
  const { code, report, timeLimit, retrials } = test;
  return (
    <>
      {code !== store.document.work.code[problem] && <p class="aside">{words.earlierCode}</p>}
      {retrials.length > 0 && <Retrials retrials={retrials} />}
      {report.finding ? (
        <Failure problem={problem} finding={report.finding} timeLimit={timeLimit} />
      ) : (
        <Pass report={report} timeLimit={timeLimit} />
      )}
    </>
  );
}

function Retrials({ retrials }: { retrials: Retrial[] }): JSX.Element {
  const { words } = usePage();
  return (
    <div>
      <h3>{words.earlierBoards}</h3>
      <ul class="retrials">
        {retrials.map(({ input, rows, cols, result }) => (
          <li key={input} class={result} title={input.slice(0, 500)}>
            {rows}×{cols}: {words.retrials[result]}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Pass({ report, timeLimit }: { report: Report; timeLimit: number }): JSX.Element {
  const { words } = usePage();
  const { tried, longestSide, isShort, gap } = report;
  return (
    <>
      {gap && <p>{words.gap(gap.rows, gap.cols, gap.error ? null : timeLimit)}</p>}
      {gap?.error && <ErrorText label={words.error} text={gap.error} />}
      {tried > 0 && <p>{gap ? words.triedOthers(tried) : words.triedBoards(tried, longestSide)}</p>}
      {isShort && !gap && <p>{words.fewBoards}</p>}
      <p>{gap ? words.commandCan : words.noProof}</p>
    </>
  );
}

function Failure(props: { problem: string; finding: Finding; timeLimit: number }): JSX.Element {
  const { store, words } = usePage();
  const { fault, given, expected, input, moves, solution, film, explanations } = props.finding;
  const yours =
    fault === "time" ? words.noneWithin(props.timeLimit) : given.trimEnd() || words.nothing;
  return (
    <>
      {explanations.map((explanation) => (
        <div key={explanation.kind} class="diagnosis warning">
          <Prose text={words.explain(explanation)} lang={words.code} />
        </div>
      ))}
      {film && <Player key={input} film={film} names={moves} startsAtOnce={false} />}
      <div class={fault === "wrong" ? "answers" : "stack"}>
        <ErrorText label={words.yourAnswer} text={yours} />
        <Labelled label={words.rightAnswer} text={expected} />
      </div>
      {fault === "time" && <p>{words.timeAdvice}</p>}
      <Labelled label={words.input} text={input} />
      <div class="row">
        <CopyButton label={words.copyInput} text={input} />
        <button type="button" onClick={() => openBoard(store, props.problem, newBoard(input))}>
          {words.openInSolver}
        </button>
      </div>
      {solution && <Labelled label={words.moves} text={solution} />}
    </>
  );
}

/** A text, and a button for the line of the code that it points to, if it does. */
export function ErrorText({ label, text }: { label: string; text: string }): JSX.Element {
  const { words } = usePage();
  // JavaScript names the innermost frame first, and Python last.
  const [, line] =
    /solution\.js:(\d+)/.exec(text) ?? /.*solution\.py", line (\d+)/s.exec(text) ?? [];
  return (
    <div>
      <Labelled label={label} text={text} />
      {line && (
        <button
          type="button"
          class="plain"
          onClick={() => showInText(Number(line), Number.POSITIVE_INFINITY)}
        >
          {words.showLine(Number(line))}
        </button>
      )}
    </div>
  );
}

function Labelled({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <div>
      <h3>{label}</h3>
      <Listing label={label} text={text} />
    </div>
  );
}
