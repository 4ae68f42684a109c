import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Player } from "../board/Player";
import { usePage } from "../context";
import { NumberField } from "../controls";
import { editBoard, enterText, openBoard, openText } from "../document/boards";
import { entryOf, newBoard } from "../document/model";
import { ask } from "../engine/pool";
import type { Edit, Film, Solution, Source } from "../engine/types";
import { useKeys } from "../events";
import { saveBoard } from "../files";
import { Picker } from "../Picker";
import { Rules } from "../Rules";
import { TextBox } from "../TextBox";
import { AnalysisPanel, SpareMarks, useAnalyst } from "./Analysis";
import { Canvas } from "./Canvas";
import { Comparison } from "./Comparison";
import { Diagnoses } from "./Diagnosis";
import { Outcome } from "./Outcome";
import { Options, Parts } from "./Setup";
import type { Comparer } from "./useComparer";
import type { Solver } from "./useSolver";

/** As in `BoardEditor`. */
const MOST_SIDE = 200;

export function SolveTab({
  solver,
  comparer,
}: {
  solver: Solver;
  comparer: Comparer;
}): JSX.Element {
  const { store, reading, words, catalogue, warn } = usePage();
  const { source, opened } = reading;
  const { film, editing } = opened ?? {};
  const { example = "", hasEditor } = entryOf(catalogue, source.puzzle) ?? {};

  // A board that has a solution shows that, unless the user has turned to editing this level.
  const level = `${source.puzzle} ${source.level}`;
  const [edited, setEdited] = useState<string | null>(null);
  const solution = solver.attempt ? null : (solver.answer?.solution ?? null);
  const solutionFilm = useFilm(source, solution, film?.signs);
  const isWatching = solutionFilm !== null && edited !== level;
  const [tool, setTool] = useState<string | null>(null);

  const analyst = useAnalyst();
  const marks = <SpareMarks spare={analyst.analysis?.spare ?? []} />;

  const change = (make: (source: Source) => Promise<Source | null>): void => {
    setEdited(level);
    store.inTurn(async () => (await editBoard(store, make)) || warn(words.cannotRewrite));
  };
  const onEdit = (edit: Edit): void => change((source) => ask("edit", [source, edit]));
  const solve = (isAny: boolean): void => {
    setEdited(null);
    if (solver.answer?.status !== "solved") solver.start(isAny);
  };
  const startEmpty = async (): Promise<void> => {
    setEdited(`${source.puzzle} 0`);
    openBoard(store, source.puzzle, newBoard(await ask("empty", source.puzzle), "picture"));
  };
  useKeys((key) => (key === "Ctrl+Enter" ? () => solve(false) : null));

  return (
    <div class="columns">
      <Picker />
      <div class="stage">
        {isWatching && solution ? (
          <Player key={opened?.key} film={solutionFilm} names={solution.moves} startsAtOnce />
        ) : film && editing?.isDrawn ? (
          <Canvas
            film={film}
            tools={editing.tools}
            chosen={tool}
            onChoose={setTool}
            onEdit={onEdit}
          >
            {marks}
          </Canvas>
        ) : film ? (
          <Board film={film}>{marks}</Board>
        ) : (
          opened && <p class="blank">{opened.error ? words.noPicture : words.tooLargeToDraw}</p>
        )}
        {!isWatching && film && editing?.canResize && (
          <div class="row">
            <NumberField
              label={words.rows}
              value={film.rows}
              most={MOST_SIDE}
              onChange={(rows) => onEdit({ resize: [rows, film.cols] })}
            />
            <NumberField
              label={words.columns}
              value={film.cols}
              most={MOST_SIDE}
              onChange={(cols) => onEdit({ resize: [film.rows, cols] })}
            />
          </div>
        )}
      </div>

      <div class="side">
        <Outcome
          solver={solver}
          isDrawn={solutionFilm !== null}
          onSolve={solve}
          onEdit={isWatching ? () => setEdited(level) : null}
          onNextRound={(next) => change(async () => next)}
        />
        <Diagnoses onTool={setTool} />
        <AnalysisPanel
          {...analyst}
          setOpen={(isOpen) => {
            analyst.setOpen(isOpen);
            if (isOpen) setEdited(level);
          }}
        />
        {editing && editing.parts.length > 0 && (
          <Parts parts={editing.parts} onPick={(...pick) => onEdit({ pick })} />
        )}
        <TextBox
          label={
            source.text === example
              ? words.exampleText
              : (store.board.file?.name ?? words.boardText)
          }
          text={source.text}
          placeholder={words.pasteBoard}
          onText={(text, isKey) => enterText(store, source.puzzle, text, isKey)}
          onFile={(text, file) => openText(store, source.puzzle, text, file)}
        >
          <button
            type="button"
            class="plain"
            onClick={() => store.inTurn(() => saveBoard(store.board, source.puzzle))}
          >
            {words.saveFile}
          </button>
          {hasEditor && (
            <button type="button" class="plain" onClick={() => store.inTurn(startEmpty)}>
              {words.emptyBoard}
            </button>
          )}
          <button
            type="button"
            class="plain"
            onClick={() => store.inTurn(() => openBoard(store, source.puzzle, newBoard(example)))}
          >
            {words.example}
          </button>
        </TextBox>
        <Comparison {...comparer} />
        <Options onSet={(key, value) => change((source) => ask("set", [source, key, value]))} />
        <Rules name={opened?.puzzle ?? source.puzzle} />
      </div>
    </div>
  );
}

/** The film of a solution, once it is there, with the signs that are printed on its board. */
function useFilm(source: Source, solution: Solution | null, signs?: Film["signs"]): Film | null {
  const [made, setMade] = useState<[Solution, Film | null] | null>(null);
  useEffect(() => {
    if (!solution || made?.[0] === solution) return;
    const reply = ask("film", { source, moves: solution.moves }).catch(() => null);
    reply.then((film) => setMade([solution, film]));
  }, [source, solution, made]);
  const film = made?.[0] === solution ? made[1] : null;
  return useMemo(() => film && { ...film, signs: signs ?? [] }, [film, signs]);
}
