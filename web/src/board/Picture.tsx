// A board after some moves.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Film } from "../engine/types";
import { Floor, Lettering, MOST_LETTERED } from "./Floor";
import { itemsAt, trails } from "./film";
import { point, squares } from "./geometry";
import { Pieces } from "./Pieces";
import { Sprites } from "./Sprites";

/** The room around a board, in cells. */
export const MARGIN = 0.15;

export interface PictureProps {
  film: Film;
  moves?: number;
  chosen?: string | null;
  pace?: number;
  /** Whether the way of the whole film is drawn. */
  hasRoute?: boolean;
  children?: ComponentChildren;
}

export function Picture(props: PictureProps): JSX.Element {
  const { film, moves = 0, chosen, pace, hasRoute, children } = props;
  const floor = useMemo(() => <Floor film={film} />, [film]);
  const side = Math.max(film.rows, film.cols);
  const items = itemsAt(film, moves);
  const hasSprites = film.sprites.length > 0;
  const route = useMemo(
    () => hasRoute && <Ways kind="route" film={film} moves={film.steps.length} />,
    [film, hasRoute],
  );
  return (
    <svg
      class="picture"
      viewBox={[-MARGIN, -MARGIN, film.cols + 2 * MARGIN, film.rows + 2 * MARGIN].join(" ")}
      aria-hidden="true"
    >
      {floor}
      {[...new Set(items.map((item) => item[2]))].map((colour) => (
        <path
          key={colour}
          class={`tint ${colour}`}
          d={squares(items.filter((item) => item[2] === colour).map(([cell]) => cell))}
        />
      ))}
      {side <= MOST_LETTERED &&
        items.map(([cell, glyph, colour]) => (
          <Lettering key={String(cell)} at={cell} text={glyph} kind={`item ${colour}`} />
        ))}
      {hasSprites && <Sprites film={film} moves={moves} />}
      {route}
      {hasRoute && <Ways kind="trail" film={film} moves={moves} />}
      {!hasSprites && <Pieces film={film} moves={moves} chosen={chosen} pace={pace} />}
      {children}
    </svg>
  );
}

function Ways({ kind, film, moves }: { kind: string; film: Film; moves: number }): JSX.Element {
  return (
    <g stroke-width={Math.max(0.1, Math.max(film.rows, film.cols) / 200)}>
      {trails(film, moves).map(([colour, way], id) => (
        <path key={id} class={`${kind} ${colour}`} d={`M${way.map(point).join(" ")}`} />
      ))}
    </g>
  );
}
