import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { usePage } from "../context";
import { CopyButton, IconButton, Listing, once } from "../controls";
import { openText } from "../document/boards";
import { entryOf } from "../document/model";
import type { Action, Film, Game } from "../engine/types";
import { useEvent, useKeys } from "../events";
import { useFiles } from "../files";
import { Picker, useLevels } from "../Picker";
import { Rules } from "../Rules";
import { actionOf, actionsOf } from "./gestures";
import { HintArrows } from "./HintArrows";
import { RandomBoard } from "./RandomBoard";
import { Score } from "./Score";
import { Table } from "./table";

/** Gives the keys to the game. Enter and Space would else press the last button again. */
function focusBoard(): void {
  document.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
}

export function PlayTab(): JSX.Element {
  const { store, reading, words } = usePage();
  const { source, opened, isFresh } = reading;
  const isPlayable = !!opened?.film && !opened.error;
  const key = isFresh && isPlayable ? opened.key : null;
  const [[table, game], setPlay] = useState<[Table, Game] | []>([]);
  useFiles((text, file) => openText(store, source.puzzle, text, file));

  useLayoutEffect(() => {
    if (!key) return;
    const table: Table = new Table(store, key, (game) => setPlay([table, game]));
    return () => table.close();
  }, [store, key]);

  // One who goes from control to control by keyboard keeps their place.
  const usesPointer = useRef(true);
  useLayoutEffect(() => {
    if (table && usesPointer.current) focusBoard();
  }, [table]);
  const handlers = {
    onPointerDown: (): void => {
      usesPointer.current = true;
    },
    onKeyDown: (): void => {
      usesPointer.current = false;
    },
  };
  useEvent("click", ({ target, detail }) => {
    if (detail > 0 && (target as Element).closest("button, summary")) focusBoard();
  });

  return (
    <div class="columns" {...handlers}>
      <Picker />
      {table && game && isPlayable ? (
        <Playing
          table={table}
          game={game}
          signs={table.key === opened.key ? opened.film?.signs : []}
        />
      ) : (
        <div class="stage">
          {opened && !isPlayable && (
            <p class="blank">{opened.error ? words.cannotPlay : words.tooLargeToDraw}</p>
          )}
        </div>
      )}
    </div>
  );
}

interface Props {
  table: Table;
  game: Game;
  signs?: Film["signs"];
}

function Playing({ table, game, signs = [] }: Props): JSX.Element {
  const { store, catalogue, words } = usePage();
  const { next, previous } = useLevels();
  const { film, choices, chosen, hint, optimum, isSolved, text } = game;
  const { puzzle } = table.source;
  const hinted = hint?.state === "move" ? hint : null;
  const act = (action: Action) => (): void => table.act(action);

  const commandOf = (key: string): (() => void) | null | undefined => {
    const action = actionOf(key);
    if (key === "PageDown" || (key === "Enter" && isSolved)) return next;
    if (key === "PageUp") return previous;
    // With nothing else to redo, it plays again a move that was taken back.
    if (key === "Ctrl+y" && store.document.future.length === 0) return act("Redo");
    return action && act(action);
  };
  useKeys((key, target) => {
    const command = key === "?" || !target.matches("select, input") ? commandOf(key) : null;
    return (
      command &&
      (() => {
        focusBoard();
        command();
      })
    );
  });

  return (
    <>
      <div class="stage">
        <Board
          film={{ ...film, signs }}
          moves={film.steps.length}
          chosen={chosen}
          help={words.playKeys}
          onStroke={(stroke) => {
            for (const action of actionsOf(stroke)) table.act(action);
          }}
        >
          {hinted?.film && <HintArrows move={hinted.film} />}
        </Board>
      </div>
      <div class="side">
        <div class="controls">
          <Score game={game} />
          <div class="pad">
            {(["up", "left", "down", "right"] as const).map((way) => (
              <IconButton
                key={way}
                icon={way}
                label={words.term(way)}
                isOff={isSolved || choices.every(([, direction]) => direction !== way)}
                onClick={act({ Go: way })}
              />
            ))}
          </div>
        </div>
        <div class="row">
          {isSolved ? (
            next && (
              <button type="button" class="primary" onClick={once(next)}>
                {words.nextLevel}
              </button>
            )
          ) : (
            <button type="button" class="primary" onClick={act(hinted ? "PlayHint" : "Hint")}>
              {hinted ? words.playHint : words.hint}
            </button>
          )}
          <button type="button" onClick={act("Undo")}>
            {words.takeBack}
          </button>
          <IconButton icon="restart" label={words.restart} onClick={act("Restart")} />
        </div>
        <div class="row">
          {choices.map(
            ([name, direction]) =>
              !direction &&
              !isSolved && (
                <button key={name} type="button" onClick={act({ Play: name })}>
                  <code>{name}</code>
                </button>
              ),
          )}
        </div>
        <div class="row">
          <button type="button" onClick={act("ToggleOptimum")}>
            {optimum.state === "hidden" ? words.showOptimum : words.hideOptimum}
          </button>
          {text && <CopyButton label={words.copyMoves} text={text} />}
        </div>
        {text && <Listing label={words.moves} text={text} />}
        <p class="aside">{words.playTouch}</p>
        <p class="aside keys">{words.playKeys}</p>
        {entryOf(catalogue, puzzle)?.hasGenerator && (
          <RandomBoard key={puzzle} puzzle={puzzle} size={[film.rows, film.cols]} />
        )}
        <Rules name={puzzle} />
      </div>
    </>
  );
}
