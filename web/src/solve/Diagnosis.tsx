// What is wrong with a board: in terms of its text, or of the tools if it is being drawn.

import type { JSX } from "preact";
import { Picture } from "../board/Picture";
import { usePage } from "../context";
import { Prose } from "../controls";
import { choosePuzzle, offered } from "../document/boards";
import type { Diagnostic } from "../engine/types";
import { showInText } from "../TextBox";

/** The characters that are shown on each side of the place. */
const REACH = 24;

export function Diagnoses({ onTool }: { onTool(name: string): void }): JSX.Element {
  const { store, reading, catalogue, words } = usePage();
  const { error, warnings = [], editing } = reading.opened ?? {};
  const isDrawn = store.board.origin === "picture" && !!editing?.isDrawn;
  const needs = editing?.tools.filter(({ name }) => error && editing.needs.includes(name)) ?? [];
  const readers = isDrawn ? [] : offered(reading.readers, catalogue);
  const others = readers.filter(({ name }) => name !== reading.source.puzzle);
  return (
    <div class="diagnoses" aria-live="polite">
      {others.length > 0 && (
        <div class="row">
          {words.readAs}
          {others.map((entry) => (
            <button
              key={entry.name}
              type="button"
              onClick={() => store.inTurn(() => choosePuzzle(store, entry.name))}
            >
              {words.nameOf(entry)}
            </button>
          ))}
        </div>
      )}
      {isDrawn && needs.length > 0 ? (
        <div class="diagnosis needs">
          <b>{words.needs}</b>
          <div class="row">
            {needs.map(({ name, icon }) => (
              <button key={name} type="button" class="tool" onClick={() => onTool(name)}>
                <Picture film={icon} />
                {words.term(name)}
              </button>
            ))}
          </div>
        </div>
      ) : (
        error && <Diagnosis kind="error" diagnostic={error} isDrawn={isDrawn} />
      )}
      {warnings.map((warning, at) => (
        <Diagnosis key={at} kind="warning" diagnostic={warning} isDrawn={false} />
      ))}
    </div>
  );
}

interface Props {
  kind: "error" | "warning";
  diagnostic: Diagnostic;
  /** Then it says nothing of the text. */
  isDrawn: boolean;
}

function Diagnosis({ kind, diagnostic, isDrawn }: Props): JSX.Element {
  const { words, reading } = usePage();
  const { message, help, line, column } = diagnostic;
  const isInText = line > 0 && !isDrawn;
  const own = isInText ? reading.source.text.split(/\r\n?|\n/, line).pop() : "";
  const characters = [...(own ?? "").slice(0, 2 * (column + REACH))];
  const part = (from: number, to: number): string =>
    characters.slice(Math.max(from, 0), to).join("");
  return (
    <div class={`diagnosis ${kind}`}>
      <div class="row">
        <b>{words[kind]}</b>
        {isInText && (
          <button type="button" class="plain" onClick={() => showInText(line, column)}>
            {words.at(line, column)}
          </button>
        )}
      </div>
      <Prose text={message} />
      {characters.length > 0 && (
        <pre>
          {part(column - 1 - REACH, column - 1)}
          <mark>{characters[column - 1] ?? " "}</mark>
          {part(column, column + REACH)}
        </pre>
      )}
      {isDrawn ? <p>{words.mendInPicture}</p> : help && <Prose text={help} />}
    </div>
  );
}
