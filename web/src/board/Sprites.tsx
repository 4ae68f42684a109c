// Pixel art.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Film, Sprite } from "../engine/types";
import { stampsAt } from "./film";

export function Sprites({ film, moves }: { film: Film; moves: number }): JSX.Element {
  return (
    <g shape-rendering="crispEdges">
      {film.sprites.map((sprite, at) => (
        <Stamps key={at} sprite={sprite} moves={moves} />
      ))}
    </g>
  );
}

/** One sprite, wherever it is. Most do not change in a move, and are then not drawn again. */
function Stamps({ sprite, moves }: { sprite: Sprite; moves: number }): JSX.Element | null {
  const { side, paths } = sprite;
  const corners = stampsAt(sprite, moves)
    .map(([row, col]) => `M${col * side} ${row * side}`)
    .join(";");
  return useMemo(
    () =>
      corners ? (
        <g class="sprite" transform={`scale(${1 / side})`}>
          {paths.map(([colour, path]) => (
            <path key={colour} fill={colour} d={corners.replaceAll(";", path) + path} />
          ))}
        </g>
      ) : null,
    [corners, side, paths],
  );
}
