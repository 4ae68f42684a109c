// Deals a new board, of a size and a difficulty.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePage } from "../context";
import { NumberField, once, Stopwatch } from "../controls";
import { openBoard } from "../document/boards";
import { newBoard } from "../document/model";
import { Stopped } from "../engine/engine";
import { randomSeed, search } from "../engine/pool";
import type { Difficulty, Wish } from "../engine/types";
import { useStored } from "../storage";
import { useJob } from "../useJob";

const DIFFICULTIES: Difficulty[] = ["easy", "medium", "hard"];
const MOST_SIDE = 50;

interface Props {
  puzzle: string;
  /** That of the present board. A new one has it too, unless the user chooses another. */
  size: [rows: number, cols: number];
}

export function RandomBoard({ puzzle, size }: Props): JSX.Element {
  const { store, words, fail } = usePage();
  const [difficulty, setDifficulty] = useStored<Difficulty>("difficulty", "medium");
  const [chosen, choose] = useState<Wish["size"]>(null);
  const [rows, cols] = chosen ?? size;
  const [making, begin] = useJob<object>();

  const make = async (): Promise<void> => {
    const { signal, update } = begin({});
    const generate = (size: Wish["size"]): Promise<string> =>
      search("generate", { puzzle, seed: randomSeed(), size, difficulty }, signal);
    // The puzzle may make no board of the present size. Only a size that was chosen is an error then.
    const made = generate([rows, cols]).catch((error) =>
      chosen || error instanceof Stopped ? Promise.reject(error) : generate(null),
    );
    await made.then((text) => openBoard(store, puzzle, newBoard(text)), fail);
    update(null);
  };

  return (
    <section class="random" aria-label={words.randomBoard}>
      <div class="row">
        <NumberField
          label={words.rows}
          value={rows}
          most={MOST_SIDE}
          onChange={(rows) => choose([rows, cols])}
        />
        <NumberField
          label={words.columns}
          value={cols}
          most={MOST_SIDE}
          onChange={(cols) => choose([rows, cols])}
        />
      </div>
      <div class="row">
        <select
          aria-label={words.difficulty}
          value={difficulty}
          onChange={(event) => setDifficulty(event.currentTarget.value as Difficulty)}
        >
          {DIFFICULTIES.map((own) => (
            <option key={own} value={own}>
              {words.difficulties[own]}
            </option>
          ))}
        </select>
        <button type="button" onClick={once(making?.stop ?? make)}>
          {making ? words.stopMaking : words.randomBoard}
        </button>
      </div>
      {making && <Stopwatch label={words.stopMaking} started={making.started} />}
    </section>
  );
}
