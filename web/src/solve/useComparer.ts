// The optimum of each level, in the present text and in an earlier one.

import { useEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { isAnotherText } from "../document/boards";
import { MEMORY, search } from "../engine/pool";
import type { Source, Surveyed } from "../engine/types";

export interface Comparer {
  isOpen: boolean;
  setOpen(isOpen: boolean): void;
  /** By level, as far as they are known. There is no `before` until the text has changed. */
  before: Surveyed[] | null;
  now: Surveyed[];
  /** Makes the present text the one to compare with. */
  keep(): void;
}

/** A search waits for so many milliseconds, in which another key may be typed. */
const PAUSE = 300;

export function useComparer(): Comparer {
  const { reading } = usePage();
  const { source, opened, isFresh } = reading;
  const [choice, setOpen] = useState<boolean | null>(null);
  const [earlier, setEarlier] = useState<Source | null>(null);
  const isSound = isFresh && !!opened && !opened.error;
  // A mistake in one level leaves the others, and one in the rules of a game leaves none.
  const isReadable = isSound || (isFresh && (opened?.names.length ?? 0) > 1);

  // The earlier text is the first that can be read, after one has been pasted or opened.
  const last = useRef(source);
  useEffect(() => {
    const { puzzle, text } = last.current;
    if (puzzle !== source.puzzle || isAnotherText(text, source.text)) setEarlier(null);
    last.current = source;
    if (isSound) setEarlier((earlier) => earlier ?? source);
  }, [source, isSound]);

  const hasChanged = earlier !== null && versionOf(earlier) !== versionOf(source);
  // Where only the text can be edited, a change may be one of the rules, which reaches every level.
  const isOpen = choice ?? (hasChanged && opened?.editing === null);
  const before = useSurvey(isOpen ? earlier : null);
  const now = useSurvey(isOpen && hasChanged && (isReadable || !isFresh) ? source : null);
  const keep = (): void => {
    setOpen(true);
    setEarlier(source);
  };
  return {
    isOpen,
    setOpen,
    keep,
    ...(hasChanged ? { before, now } : { before: null, now: before }),
  };
}

const versionOf = ({ puzzle, settings, text }: Source): string =>
  `${puzzle} ${JSON.stringify(settings)} ${text}`;

function useSurvey(source: Source | null): Surveyed[] {
  const { fail } = usePage();
  const [found, setFound] = useState<[version: string, levels: Surveyed[]]>(["", []]);
  const version = source && versionOf(source);
  useEffect(() => {
    if (!source || !version) return;
    const [control, levels] = [new AbortController(), [] as Surveyed[]];
    const onLevel = (surveyed: Surveyed): void => {
      levels[surveyed.level] = surveyed;
      setFound([version, [...levels]]);
    };
    // Two surveys may run at one time.
    const start = () =>
      search("survey", { source, memory: MEMORY / 2 }, control.signal, onLevel).catch(fail);
    const timer = setTimeout(start, PAUSE);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [version, fail]);
  return found[0] === version ? found[1] : [];
}
