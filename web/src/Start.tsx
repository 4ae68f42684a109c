// The first screen: what the page does, a box for a board, and the puzzles.

import type { JSX } from "preact";
import { Picture } from "./board/Picture";
import { usePage } from "./context";
import { enterText, offered, openText, turnTo } from "./document/boards";
import { UNCHOSEN } from "./document/model";
import type { Entry } from "./engine/types";
import { useEvent } from "./events";
import { useFits } from "./files";
import { ProblemOptions } from "./Picker";
import { TextBox } from "./TextBox";

export function Start(): JSX.Element {
  const { store, reading, catalogue, words } = usePage();
  const fits = useFits();
  const text = reading.source.puzzle === UNCHOSEN ? reading.source.text : "";
  const readers = text.trim() ? offered(reading.readers, catalogue) : [];
  const open = (text: string): void => store.inTurn(() => openText(store, UNCHOSEN, text, null));
  const choose = (puzzle: string): void => store.inTurn(() => turnTo(store, puzzle));

  // A paste needs no click on the box first.
  useEvent("paste", ({ target, clipboardData }) => {
    const pasted = clipboardData?.getData("text") ?? "";
    if (pasted && !(target instanceof HTMLTextAreaElement) && fits(pasted.length)) open(pasted);
  });

  return (
    <div class="start">
      <div class="pitch">
        <h2>{words.motto}</h2>
        <p>{words.pitch}</p>
      </div>
      <div class="intake">
        <TextBox
          label={words.yourBoard}
          text={text}
          placeholder={words.pasteBoard}
          onText={(text, isKey) => (isKey ? enterText(store, UNCHOSEN, text, true) : open(text))}
          onFile={(text, file) => openText(store, UNCHOSEN, text, file)}
        />
        <div role="status" class="row">
          {text.trim() &&
            (readers.length > 0 ? words.whichPuzzle : reading.isFresh && words.noReader)}
          {readers.map((entry) => (
            <button key={entry.name} type="button" onClick={() => choose(entry.name)}>
              {words.nameOf(entry)}
            </button>
          ))}
        </div>
      </div>
      <section aria-labelledby="puzzles">
        <h2 id="puzzles">{text.trim() ? words.allPuzzles : words.tryExample}</h2>
        <div class="cards">
          {inOrder(catalogue).map(({ name, title, summary, picture }) => (
            <button key={name} type="button" onClick={() => choose(name)}>
              {picture && <Picture film={picture} />}
              <b>{words.phrase(title)}</b>
              <small>{words.phrase(summary)}</small>
            </button>
          ))}
        </div>
        <label class="field">
          {words.orProblem}
          <select value="" onChange={(event) => choose(event.currentTarget.value)}>
            <option value="" disabled>
              {words.chooseProblem}
            </option>
            <ProblemOptions />
          </select>
        </label>
      </section>
    </div>
  );
}

/** The puzzles. Games that people play come before the exercises of judges. */
function inOrder(catalogue: Entry[]): Entry[] {
  const isExercise = ({ name }: Entry): boolean =>
    catalogue.some(({ problem }) => problem?.puzzle === name);
  const puzzles = catalogue.filter(({ problem }) => !problem);
  return puzzles.toSorted((a, b) => Number(isExercise(a)) - Number(isExercise(b)));
}
