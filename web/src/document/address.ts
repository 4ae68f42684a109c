// Keeps the document in step with the browser's address, and with its Back and Forward.

import { openBoard } from "./boards";
import { fromLink, type Place, toLink } from "./link";
import { newBoard, type Tab, UNCHOSEN, withEntry } from "./model";
import { diff } from "./patch";
import type { Store } from "./store";

/** What an entry of the browser's history holds. Boards are in the document, so Back drops none. */
interface Stop {
  tab: Tab;
  puzzle: string;
  problem: string;
}

function stopOf({ document: { view, work } }: Store): Stop {
  return { tab: view.tab, puzzle: work.puzzle, problem: view.problem };
}

export function placeOf(store: Store): Place {
  return { ...stopOf(store), ...store.source };
}

function goTo(store: Store, { tab, problem, puzzle, text, settings, level }: Place): void {
  const { work, view } = store.document;
  const own = work.boards[puzzle];
  const isOwn = own?.text === text && JSON.stringify(own.settings) === JSON.stringify(settings);
  if (puzzle === UNCHOSEN) store.show({ tab });
  else if (isOwn) store.change({ puzzle }, { tab, levels: withEntry(view.levels, puzzle, level) });
  else openBoard(store, puzzle, { ...newBoard(text, "link"), settings }, level, tab);
  store.show({ problem });
}

/**
 * Shows what the address says. If the page itself wrote that in this visit, the document has the later
 * board. Returns whether the address could be read.
 */
export async function arrive(store: Store, isSameVisit: boolean): Promise<boolean> {
  const state: Stop | Place | null = history.state;
  if (state && "text" in state) {
    // Version 1 kept the whole place there.
    goTo(store, { ...state, settings: {} });
  } else if (state && isSameVisit) {
    store.change({ puzzle: state.puzzle }, { tab: state.tab, problem: state.problem });
  } else if (location.hash.length > 1) {
    const { problem } = store.document.view;
    const place = await fromLink(location.hash, store.catalogue, problem).catch(() => null);
    if (!place) return false;
    goTo(store, place);
  }
  return true;
}

export function followAddress(store: Store, onBrokenLink: () => void): void {
  let [timer, isArriving, shown] = [0, false, placeOf(store)];
  const record = (method: "pushState" | "replaceState", address?: string): void => {
    try {
      history[method](stopOf(store), "", address);
    } catch {
      // A browser may refuse changes that come too fast. The next one makes up for it.
    }
  };
  const writeSoon = (): void => {
    clearTimeout(timer);
    const own = setTimeout(async () => {
      const link = (await toLink(placeOf(store), store.catalogue)) ?? "#";
      // An address that the user has entered meanwhile has no state yet, and must be read first.
      const isWanted = timer === own && history.state !== null;
      if (isWanted && link !== location.hash) record("replaceState", link);
    }, 150);
    timer = own;
  };

  record("replaceState");
  writeSoon();
  store.subscribe(() => {
    const isElsewhere = JSON.stringify(history.state) !== JSON.stringify(stopOf(store));
    if (isElsewhere && !isArriving && history.state !== null) record("pushState");
    if (diff(shown, placeOf(store))) writeSoon();
    shown = placeOf(store);
  });
  addEventListener("popstate", async () => {
    isArriving = true;
    if (!(await arrive(store, true))) onBrokenLink();
    isArriving = false;
    record("replaceState");
    writeSoon();
  });
}
