// The figures of the level, which follow its edits while the panel is open.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { centre, point, squares } from "../board/geometry";
import { usePage } from "../context";
import { MEMORY, search } from "../engine/pool";
import type { Analysis, Spare } from "../engine/types";

export interface Analyst {
  isOpen: boolean;
  setOpen(isOpen: boolean): void;
  /** That of the present board, once it is there. */
  analysis: Analysis | null;
}

export function useAnalyst(): Analyst {
  const { reading, fail } = usePage();
  const [isOpen, setOpen] = useState(false);
  const [found, setFound] = useState<[key: string, analysis: Analysis] | null>(null);
  const { source, opened, isFresh } = reading;
  const key = isOpen && isFresh && opened && !opened.error ? opened.key : null;
  const isKnown = found?.[0] === key;
  useEffect(() => {
    if (key === null || isKnown) return;
    const control = new AbortController();
    const reply = search("analyze", { source, memory: MEMORY }, control.signal);
    reply.then((analysis) => setFound([key, analysis]), fail);
    return () => control.abort();
  }, [key, isKnown, source, fail]);
  return { isOpen, setOpen, analysis: isKnown ? (found?.[1] ?? null) : null };
}

export function AnalysisPanel({ isOpen, setOpen, analysis }: Analyst): JSX.Element {
  const { words, reading } = usePage();
  const waiting = reading.opened?.error ? words.analysis.needsBoard : words.analysis.working;
  return (
    <details class="analysis" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{words.analysis.title}</summary>
      {isOpen && (
        <div aria-live="polite">
          {analysis ? <Figures {...analysis} /> : <p class="aside">{waiting}</p>}
        </div>
      )}
    </details>
  );
}

function Figures(analysis: Analysis): JSX.Element {
  const { words, reading } = usePage();
  const { metric, isUnsolvable, cost, states, dead, hardest, solutions, ideas, spare } = analysis;
  const own = words.analysis;
  const amount = (count: number | null): string | null =>
    count === null ? null : words.amount(count, metric);
  const number = (count: number | bigint | null): string | null =>
    count?.toLocaleString(words.code) ?? null;
  const walls = spare?.filter((part) => part.isWall).length ?? 0;

  const rows: [string, string | null][] = [
    [own.optimum, isUnsolvable ? words.verdicts.unsolvable() : amount(cost)],
    [own.states, number(states)],
    [own.dead, number(dead)],
  ];
  if (!isUnsolvable) {
    rows.push(
      [own.hardest, amount(hardest)],
      [own.solutions, solutions === "infinite" ? "∞" : solutions && number(BigInt(solutions))],
      [own.ideas, ideas === analysis.mostIdeas ? own.orMore(ideas) : number(ideas)],
    );
    if (reading.opened?.editing)
      rows.push([own.spare, spare && own.parts(spare.length - walls, walls)]);
  }
  return (
    <>
      <dl>
        {rows.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value ?? own.tooMany}</dd>
          </div>
        ))}
      </dl>
      <p class="aside">{own.help}</p>
    </>
  );
}

/** A veil and a question mark on each spare part. */
export function SpareMarks({ spare }: { spare: Spare[] }): JSX.Element {
  const mark = ({ isWall, cells }: Spare): JSX.Element => {
    const isThin = isWall && cells.length === 2;
    return (
      <g key={String(cells)} class="spare">
        {!isThin && <path d={squares(cells)} />}
        <g transform={`translate(${point(centre(cells))})`}>
          <circle r="0.2" />
          <text dy="0.11">?</text>
        </g>
      </g>
    );
  };
  return <g>{spare.map(mark)}</g>;
}
