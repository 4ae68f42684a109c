// Buttons, fields and texts that several tabs use.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "./context";

/** Paths on a square of 24. */
const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5m5-5H10a5 5 0 000 10h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 114 13",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  up: "M5 15l7-7 7 7",
  right: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  left: "M15 5l-7 7 7 7",
  pictures: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3m12-6l3 3-3 3",
};

type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  /** It then does nothing, but keeps the keyboard's focus. */
  isOff?: boolean;
}

export function IconButton({ icon, label, onClick, isOff }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`square ${icon}`}
      title={label}
      aria-label={label}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

interface CopyButtonProps {
  label: string;
  text: string | (() => Promise<string | null>);
  kind?: string;
}

export function CopyButton({ label, text, kind }: CopyButtonProps): JSX.Element {
  const { words, warn } = usePage();
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    const value = typeof text === "string" ? text : await text();
    if (value === null) return;
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      warn(words.cannotCopy);
    }
  };
  return (
    <button type="button" class={kind} aria-live="polite" onClick={copy}>
      {isCopied ? words.copied : label}
    </button>
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

/** A whole number of at least 1. It shows `value` again if a change is not taken up. */
export function NumberField({ label, value, most, onChange }: NumberFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  useLayoutEffect(() => setTyped(String(value)), [value]);
  return (
    <label class="field">
      {label}
      <input
        type="number"
        min={1}
        max={most}
        value={typed ?? value}
        // A browser would count the turns of the wheel.
        onWheel={({ currentTarget }) => currentTarget.blur()}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => {
          setTyped(null);
          onChange(Math.min(Math.max(Math.round(currentTarget.valueAsNumber) || value, 1), most));
        }}
      />
    </label>
  );
}

/** A handler for a button that changes when it is pressed. It ignores the second half of a double click. */
export function once(act: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) act();
  };
}

/** Shows that work goes on, and for how long it has. */
export function Stopwatch({ label, started }: { label: string; started: number }): JSX.Element {
  const { words } = usePage();
  const [now, setNow] = useState(started);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="stopwatch aside" aria-live="off">
      <progress aria-label={label} />
      {words.seconds(Math.max(now - started, 0) / 1000, 1)}
    </div>
  );
}

/** A text in which code is between backticks. By default it is the engine's own English. */
export function Prose({ text, lang = "en" }: { text: string; lang?: string }): JSX.Element {
  return (
    <p lang={lang} class="prose">
      {text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
    </p>
  );
}

/** The most characters of a listing that are shown. A copy has them all. */
const MOST_LISTED = 50_000;

/** A text to read, which scrolls if it is long. */
export function Listing({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="listing" aria-label={label} tabIndex={0}>
      <pre>{text.length > MOST_LISTED ? `${text.slice(0, MOST_LISTED)}…` : text}</pre>
    </section>
  );
}

/** What some moves come to, in any metric besides the main one. */
export function Counts(props: { counts: [string, number][]; metric: string }): JSX.Element | null {
  const { words } = usePage();
  const others = props.counts.filter(([metric]) => metric !== props.metric);
  const amounts = others.map(([metric, cost]) => words.amount(cost, metric));
  return amounts.length > 0 ? (
    <>
      {" "}
      <small>({amounts.join(", ")})</small>
    </>
  ) : null;
}
