// What a film shows after some of its moves.

import type { Cell, Film, Piece, Sprite } from "../engine/types";
import type { Words } from "../words/en";
import { centre, covers, isSame, step } from "./geometry";

/** The pieces, by id. */
export function piecesAt(film: Film, moves: number): (Piece | null)[] {
  const pieces: (Piece | null)[] = [...film.pieces];
  for (const changes of film.steps.slice(0, moves)) {
    for (const { id, piece } of changes) pieces[id] = piece;
  }
  return pieces;
}

const isThere = (came: number, went: number | null, moves: number): boolean =>
  came <= moves && moves < (went ?? Infinity);

/** Sprites take the place of the items. */
export function itemsAt(film: Film, moves: number): Film["items"] {
  if (film.sprites.length > 0) return [];
  return film.items.filter(([, , , came, went]) => isThere(came, went, moves));
}

export function stampsAt({ stamps }: Sprite, moves: number): Cell[] {
  return stamps.filter(([, came, went]) => isThere(came, went, moves)).map(([cell]) => cell);
}

/** The points that each piece passes. Among cars or crates these would only tangle, so there are none. */
export function trails(film: Film, moves: number): [colour: string, Cell[]][] {
  if (film.pieces.length > 1 && !film.pieces.every((piece) => piece.isDisc)) return [];
  const ways = film.pieces.map(({ colour, cells }): [string, Cell[]] => [colour, [centre(cells)]]);
  for (const { id, piece, via } of film.steps.slice(0, moves).flat()) {
    ways[id]?.[1].push(...via, ...(piece ? [centre(piece.cells)] : []));
  }
  return ways;
}

/** The piece that a colour singles out among others, so that a letter can say what the colour does. */
export function ownerOf(film: Film, colour: string): Piece | undefined {
  const [owner, ...others] = film.pieces.filter((piece) => piece.colour === colour);
  return film.pieces.length > 1 && others.length === 0 ? owner : undefined;
}

/** What is on a cell at the start, for those who cannot see it. */
export function describe(film: Film, cell: Cell, words: Words): string {
  const isHere = ([at]: [Cell, ...unknown[]]): boolean => isSame(at, cell);
  const pieces = film.pieces.filter((piece) => covers(piece.cells, cell));
  const sides = (["up", "right", "down", "left"] as const).filter((side) =>
    film.walls.some(([at, own]) =>
      isSame(at, cell) ? own === side : isSame(at, step(cell, side)) && isSame(step(at, own), cell),
    ),
  );
  const things = [
    film.tiles[cell[0] * film.cols + cell[1]] === "#" ? words.term("wall") : "",
    ...pieces.map((piece) => `${words.term("piece")} ${piece.label}`.trim()),
    ...film.marks.filter(isHere).map(([, mark, it]) => `${words.term(it)} ${words.term(mark)}`),
    ...[...film.labels, ...film.signs, ...itemsAt(film, 0)].filter(isHere).map((it) => it[1]),
    ...sides.map((side) => `${words.term("wall")} (${words.term(side)})`),
  ];
  return words.cell(...cell, things.filter(Boolean).join(", ") || words.term("floor"));
}
