// The button that solves, the verdict, and what can be done with a solution.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { usePage } from "../context";
import { CopyButton, Listing, once } from "../controls";
import { ask } from "../engine/pool";
import type { Solution, Source } from "../engine/types";
import { download } from "../files";
import type { Solver } from "./useSolver";
import { headline, Searching, Verdict } from "./Verdict";

interface Props {
  solver: Solver;
  /** Whether the solution has a film. */
  isDrawn: boolean;
  onSolve(isAny: boolean): void;
  /** There is none if the board is being edited already. */
  onEdit: (() => void) | null;
  onNextRound(next: Source): void;
}

export function Outcome({ solver, isDrawn, onSolve, onEdit, onNextRound }: Props): JSX.Element {
  const { words, reading } = usePage();
  const { attempt } = solver;
  const answer = attempt ? null : solver.answer;
  const isOpen = attempt ? !attempt.isAny : answer?.lowerBound != null && !answer.solution;

  let [label, act] = [words.solve, (): void => onSolve(false)];
  if (attempt?.isRunning) [label, act] = [words.stop, attempt.stop];
  else if (onEdit) [label, act] = [words.editBoard, onEdit];
  return (
    <section class="outcome">
      <div class="row">
        <button
          type="button"
          class="primary"
          aria-disabled={!!reading.opened?.error}
          onClick={once(act)}
        >
          {label}
        </button>
        {isOpen && (
          <button type="button" onClick={once(() => onSolve(true))}>
            {words.findAny}
          </button>
        )}
      </div>
      <div role="status">
        {attempt && <Searching attempt={attempt} />}
        {answer && <Verdict answer={answer} />}
      </div>
      {answer?.solution && (
        <Moves
          solution={answer.solution}
          summary={headline(answer, words)}
          isDrawn={isDrawn}
          onNextRound={onNextRound}
        />
      )}
    </section>
  );
}

interface MovesProps extends Pick<Props, "isDrawn" | "onNextRound"> {
  solution: Solution;
  summary: string;
}

function Moves({ solution, summary, isDrawn, onNextRound }: MovesProps): JSX.Element {
  const { words, reading, fail } = usePage();
  const [{ source }, { moves, text }] = [reading, solution];
  const [next, setNext] = useState<Source | null>(null);
  useEffect(() => {
    if (isDrawn) ask("nextRound", { source, moves }).then(setNext, () => setNext(null));
  }, [source, moves, isDrawn]);

  const save = async (): Promise<void> =>
    download(
      `${source.puzzle}.svg`,
      await ask("svg", [{ source, moves }, summary]),
      "image/svg+xml",
    );
  return (
    <>
      {text && <Listing label={words.moves} text={text} />}
      <div class="row">
        {next && (
          <button type="button" onClick={() => onNextRound(next)}>
            {words.nextRound}
          </button>
        )}
        <CopyButton label={words.copyMoves} text={text} />
        {isDrawn && (
          <button type="button" onClick={() => save().catch(fail)}>
            {words.saveSvg}
          </button>
        )}
      </div>
    </>
  );
}
