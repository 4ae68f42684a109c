// Plays a solution, with the controls of a video.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { IconButton } from "../controls";
import type { Film } from "../engine/types";
import { Board } from "./Board";
import { prefersStillness } from "./Pieces";

interface Props {
  film: Film;
  names: string[];
  startsAtOnce: boolean;
}

export function Player({ film, names, startsAtOnce }: Props): JSX.Element {
  const { words } = usePage();
  const count = film.steps.length;
  const [moves, setMoves] = useState(0);
  const [isWanted, setWanted] = useState(startsAtOnce && !prefersStillness());
  const isPlaying = isWanted && moves < count;
  // A long solution is played faster.
  const interval = Math.min(Math.max(15_000 / count, 30), 520);

  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => setMoves(moves + 1), interval) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, moves, interval]);

  // On a phone, the button that was pressed may be far below the board.
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.scrollIntoView({ block: "nearest" }), []);

  const seek = (to: number): void => {
    setWanted(false);
    setMoves(to);
  };
  const toggle = (): void => {
    setWanted(!isPlaying);
    if (moves === count) setMoves(0);
  };
  const [isStart, isEnd] = [moves === 0, moves === count];
  const position = `${moves} / ${count} ${names[moves - 1] ?? ""}`.trim();
  return (
    <div class="film" ref={frame}>
      <Board film={film} moves={moves} pace={Math.min(interval, 320)} hasRoute />
      {count > 0 && (
        <div class="player">
          <div class="row">
            <IconButton
              icon="first"
              label={words.toStart}
              isOff={isStart}
              onClick={() => seek(0)}
            />
            <IconButton
              icon="left"
              label={words.stepBack}
              isOff={isStart}
              onClick={() => seek(moves - 1)}
            />
            <IconButton
              icon={isPlaying ? "pause" : "play"}
              label={isPlaying ? words.pause : words.playSolution}
              onClick={toggle}
            />
            <IconButton
              icon="right"
              label={words.stepOn}
              isOff={isEnd}
              onClick={() => seek(moves + 1)}
            />
            <IconButton icon="last" label={words.toEnd} isOff={isEnd} onClick={() => seek(count)} />
          </div>
          <input
            type="range"
            max={count}
            value={moves}
            aria-label={words.position}
            aria-valuetext={position}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <span class="position" aria-live={isPlaying ? "off" : "polite"}>
            {position}
          </span>
        </div>
      )}
    </div>
  );
}
