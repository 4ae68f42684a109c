// Chooses the puzzle, and the level of a collection.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { usePage } from "./context";
import { IconButton } from "./controls";
import { choosePuzzle } from "./document/boards";
import { withEntry } from "./document/model";
import type { Entry } from "./engine/types";

export function ProblemOptions(): JSX.Element {
  const { catalogue, words } = usePage();
  const title = ({ problem, summary }: Entry) => (words.code === "ko" ? problem?.title : summary);
  const problems = catalogue.filter((entry) => entry.problem);
  problems.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return (
    <optgroup label={words.problems}>
      {problems.map((entry) => (
        <option key={entry.name} value={entry.name}>
          {entry.name} · {title(entry)}
        </option>
      ))}
    </optgroup>
  );
}

interface Levels {
  /** The present one, counted from 0. */
  level: number;
  show(level: number): void;
  next: (() => void) | null;
  previous: (() => void) | null;
}

export function useLevels(): Levels {
  const { store, reading } = usePage();
  const last = (reading.opened?.names.length ?? 1) - 1;
  const level = Math.min(reading.source.level, last);
  const show = (level: number): void =>
    store.inTurn(() => {
      const { work, view } = store.document;
      store.show({ levels: withEntry(view.levels, work.puzzle, level) });
    });
  const toward = (other: number) => (other >= 0 && other <= last ? () => show(other) : null);
  return { level, show, next: toward(level + 1), previous: toward(level - 1) };
}

export function Picker(): JSX.Element {
  const { store, reading, catalogue, words } = usePage();
  const { level, show, next, previous } = useLevels();
  const choose = (puzzle: string): void => store.inTurn(() => choosePuzzle(store, puzzle));
  const names = reading.opened?.names;
  const levels = useMemo(
    () =>
      names?.map((name, at) => (
        <option key={at} value={at}>
          {name && name !== String(at + 1) ? `${at + 1}. ${name}` : at + 1}
        </option>
      )) ?? [],
    [names],
  );
  const puzzles = catalogue.filter(({ problem }) => !problem);
  puzzles.sort((a, b) => words.nameOf(a).localeCompare(words.nameOf(b), words.code));
  return (
    <div class="picker">
      <div class="row">
        <label class="field">
          {words.puzzle}
          <select
            value={reading.source.puzzle}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <optgroup label={words.puzzles}>
              {puzzles.map((entry) => (
                <option key={entry.name} value={entry.name}>
                  {words.nameOf(entry)}
                </option>
              ))}
            </optgroup>
            <ProblemOptions />
          </select>
        </label>
        <IconButton
          icon="pictures"
          label={words.showPictures}
          onClick={() => store.show({ tab: "start" })}
        />
      </div>
      {levels.length > 1 && (
        <div class="row">
          <label class="field">
            {words.level}
            <select value={level} onChange={(event) => show(Number(event.currentTarget.value))}>
              {levels}
            </select>
          </label>
          <IconButton
            icon="left"
            label={words.back}
            isOff={!previous}
            onClick={() => previous?.()}
          />
          <IconButton icon="right" label={words.forward} isOff={!next} onClick={() => next?.()} />
        </div>
      )}
    </div>
  );
}
