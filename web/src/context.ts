// What every part of the page can reach.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Store } from "./document/store";
import type { Reading } from "./document/useReading";
import type { Entry } from "./engine/types";
import type { Words } from "./words/en";

export interface Page {
  store: Store;
  reading: Reading;
  catalogue: Entry[];
  words: Words;
  /** Shows a message until it is closed. */
  warn(message: string): void;
  /** Shows what went wrong in a call, unless the page itself stopped that. It never changes. */
  fail(error: unknown): void;
}

export const PageContext = createContext<Page | null>(null);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("a component is outside the page");
  return page;
}
