import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { PageContext, usePage } from "./context";
import { IconButton } from "./controls";
import { followAddress } from "./document/address";
import { entryOf, UNCHOSEN } from "./document/model";
import { keepSaved } from "./document/saved";
import type { Store } from "./document/store";
import { useReading } from "./document/useReading";
import { messageOf, Stopped } from "./engine/engine";
import { useKeys } from "./events";
import { Header } from "./Header";
import { PlayTab } from "./play/PlayTab";
import { Start } from "./Start";
import { SolveTab } from "./solve/SolveTab";
import { useComparer } from "./solve/useComparer";
import { useSolver } from "./solve/useSolver";
import { useStored } from "./storage";
import { TestTab } from "./stress/TestTab";
import { useTester } from "./stress/useTester";
import { en } from "./words/en";
import { ko } from "./words/ko";

export function App({ store, isLinkBroken }: { store: Store; isLinkBroken: boolean }): JSX.Element {
  const [language, setLanguage] = useStored("language", navigator.language.split("-")[0]);
  const words = language === "ko" ? ko : en;
  const [notice, warn] = useState(isLinkBroken ? words.brokenLink : "");
  const latest = useRef(words);
  latest.current = words;
  const fail = useCallback((error: unknown): void => {
    if (error instanceof Stopped) return;
    warn(latest.current.failed(messageOf(error)));
  }, []);

  const [, redraw] = useState(store.document);
  useLayoutEffect(() => {
    store.onError = fail;
    store.subscribe(() => redraw(store.document));
    followAddress(store, () => warn(latest.current.brokenLink));
    keepSaved(store, () => warn(latest.current.cannotStore));
  }, [store, fail]);

  // A short field keeps the browser's own undo.
  useKeys((key, target) => {
    const travel = { "Ctrl+z": () => store.undo(), "Ctrl+y": () => store.redo() }[key];
    return travel && !target.matches("input[type=text]") ? () => store.inTurn(travel) : null;
  }, "page");

  const reading = useReading(store);
  const other = words === en ? ko : en;
  return (
    <PageContext.Provider value={{ store, reading, catalogue: store.catalogue, words, warn, fail }}>
      <Header>
        <button
          type="button"
          class="plain"
          lang={other.code}
          onClick={() => setLanguage(other.code)}
        >
          {other.language}
        </button>
      </Header>
      <main aria-busy={store.isBusy || !reading.isFresh}>
        <Tabs />
        <div role="alert">
          {notice && (
            <p class="notice">
              <span>{notice}</span>
              <IconButton icon="close" label={words.close} onClick={() => warn("")} />
            </p>
          )}
        </div>
      </main>
      <footer>{words.privacy}</footer>
    </PageContext.Provider>
  );
}

/** The present tab. A search and a test go on while another is shown. */
function Tabs(): JSX.Element {
  const { store, catalogue, words } = usePage();
  const [solver, comparer, tester] = [useSolver(), useComparer(), useTester()];
  const { work, view } = store.document;
  const tab = work.puzzle === UNCHOSEN && view.tab !== "test" ? "start" : view.tab;

  const entry = entryOf(catalogue, tab === "test" ? view.problem : work.puzzle);
  const subject = entry?.problem ? entry.name : words.phrase(entry?.title ?? "");
  useLayoutEffect(() => {
    document.documentElement.lang = words.code;
    document.title =
      tab === "start" ? `puzzle · ${words.motto}` : `${subject} · ${words.tabs[tab]} · puzzle`;
  }, [words, tab, subject]);

  switch (tab) {
    case "start":
      return <Start />;
    case "solve":
      return <SolveTab solver={solver} comparer={comparer} />;
    case "play":
      return <PlayTab />;
    case "test":
      return <TestTab tester={tester} />;
  }
}
