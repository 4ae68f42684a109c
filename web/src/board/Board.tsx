// The large picture, which takes strokes of a finger or a mouse.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import type { Cell, Direction } from "../engine/types";
import { isOn, isSame, step, toward } from "./geometry";
import { MARGIN, Picture, type PictureProps } from "./Picture";

/** Adjoining cells, in the order in which they were touched. */
export type Stroke = [Cell, ...Cell[]];

export const endOf = (stroke: Stroke): Cell => stroke.at(-1) ?? stroke[0];

/** A stroke that goes on to a cell. To go back over it shortens it. */
export function extend(stroke: Stroke, to: Cell): Stroke {
  const cells: Stroke = [...stroke];
  while (!isSame(endOf(cells), to)) {
    const next = step(endOf(cells), toward(endOf(cells), to));
    if (isSame(next, cells.at(-2) ?? [-1, -1])) cells.pop();
    else cells.push(next);
  }
  return cells;
}

interface Props extends PictureProps {
  /** Says how to use it. With none, it is only a picture. */
  help?: string;
  /** Gets a finished stroke, and the side of its first cell that was touched. */
  onStroke?(stroke: Stroke, side: Direction): void;
  /** Draws a stroke that is under way. */
  preview?(stroke: Stroke): JSX.Element;
  onKey?(event: KeyboardEvent): void;
  /** Whether a finger that moves up or down scrolls the page, unless it has first rested. */
  letsScroll?: boolean;
}

/** A cell is at most this many pixels wide. */
const LARGEST_CELL = 84;
/** A finger that rests for so many milliseconds holds the board. */
const HOLD = 350;

export function Board({
  help,
  onStroke,
  preview,
  onKey,
  letsScroll,
  children,
  ...picture
}: Props): JSX.Element {
  const { words } = usePage();
  const { rows, cols } = picture.film;
  const [shown, show] = useState<Stroke | null>(null);
  const touch = useRef<{ stroke: Stroke; side: Direction; since: number } | null>(null);
  const frame = useRef<HTMLDivElement>(null);
  const [wide, high] = [cols + 2 * MARGIN, rows + 2 * MARGIN];

  // Once the browser scrolls, it cancels the stroke. Only this listener can keep it from that.
  useLayoutEffect(() => {
    const hold = (event: TouchEvent): void => {
      const isHeld = touch.current && event.timeStamp - touch.current.since >= HOLD;
      if (isHeld && event.cancelable) event.preventDefault();
    };
    frame.current?.addEventListener("touchmove", hold, { passive: false });
  }, []);

  /** The place of a pointer, at which a whole number is the middle of a cell. */
  const locate = (event: PointerEvent): Cell => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [row, col] = [event.clientY - box.top, event.clientX - box.left];
    return [(row / box.height) * high - MARGIN - 0.5, (col / box.width) * wide - MARGIN - 0.5];
  };
  const cellAt = ([row, col]: Cell): Cell => [Math.round(row) + 0, Math.round(col) + 0];
  const follow = (now: typeof touch.current): void => {
    touch.current = now;
    show(now?.stroke ?? null);
  };
  const handlers = onStroke && {
    onPointerDown(event: PointerEvent): void {
      const cell = cellAt(locate(event));
      if (event.button !== 0 || !event.isPrimary || !isOn(picture.film, cell)) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      follow({ stroke: [cell], side: toward(cell, locate(event)), since: event.timeStamp });
    },
    onPointerMove(event: PointerEvent): void {
      const cell = cellAt(locate(event));
      if (!touch.current || !event.isPrimary || !isOn(picture.film, cell)) return;
      if (isSame(cell, endOf(touch.current.stroke))) return;
      follow({ ...touch.current, stroke: extend(touch.current.stroke, cell) });
    },
    onPointerUp(): void {
      if (touch.current) onStroke(touch.current.stroke, touch.current.side);
      follow(null);
    },
    onPointerCancel: () => follow(null),
    onContextMenu: (event: Event) => touch.current && event.preventDefault(),
    onKeyDown: onKey,
    onKeyUp: onKey,
    role: "application" as const,
    tabIndex: 0,
  };

  return (
    <div
      ref={frame}
      class={letsScroll ? "board lets-scroll" : "board"}
      role="img"
      aria-label={[words.board(rows, cols), help].join(" ").trim()}
      style={{ width: `min(100%, ${wide * LARGEST_CELL}px, var(--room) * ${wide / high})` }}
      {...handlers}
    >
      <Picture {...picture}>
        {shown && preview?.(shown)}
        {children}
      </Picture>
    </div>
  );
}
