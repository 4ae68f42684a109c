// The rules of a puzzle or a problem.

import type { JSX } from "preact";
import { usePage } from "./context";
import { Prose } from "./controls";
import { entryOf } from "./document/model";

export function Rules({ name }: { name: string }): JSX.Element {
  const { catalogue, words } = usePage();
  const entry = entryOf(catalogue, name);
  const { input, output } = entry?.problem ?? {};
  const sections = [
    [words.notation, entry?.notation],
    [words.input, input],
    [words.output, output],
  ];
  return (
    <details>
      <summary>{words.rules}</summary>
      <Prose text={entry?.rules ?? ""} />
      {sections.map(
        ([heading, text]) =>
          text && [<h2 key="">{heading}</h2>, <Prose key={heading} text={text} />],
      )}
    </details>
  );
}
