// What happens anywhere in the page: keys, pastes and drops.

import { useLayoutEffect } from "preact/hooks";

/** Listens from the moment at which a component is drawn. A plain effect would miss the first frames. */
export function useEvent<K extends keyof DocumentEventMap>(
  name: K,
  listener: (event: DocumentEventMap[K]) => void,
  target: EventTarget = document,
): void {
  useLayoutEffect(() => {
    target.addEventListener(name, listener as EventListener);
    return () => target.removeEventListener(name, listener as EventListener);
  });
}

/** Gives what a key does, if anything. Its name is such as `a`, `ArrowUp` or `Ctrl+z`. */
type Binding = (key: string, target: Element) => (() => void) | null | undefined;

/** Takes keys anywhere in the page. A tab is asked before the page as a whole. */
export function useKeys(binding: Binding, scope: "tab" | "page" = "tab"): void {
  const listen = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    const isCommand = event.ctrlKey || event.metaKey;
    const isPress =
      !isCommand && ["Enter", " "].includes(event.key) && target.matches("button, summary");
    if (event.altKey || isPress || event.defaultPrevented) return;
    // The place of a key serves where its layout has no Latin letters.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)/.exec(event.code)?.[1];
    const command = `Ctrl+${letter?.toLowerCase() ?? event.key}`;
    const isRedo = command === "Ctrl+z" && event.shiftKey;
    const act = binding(isCommand ? (isRedo ? "Ctrl+y" : command) : event.key, target);
    if (act) event.preventDefault();
    act?.();
  };
  useEvent("keydown", listen, scope === "tab" ? document.documentElement : document);
}
