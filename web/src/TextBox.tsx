// A box for a board or for code. Its text may be typed, pasted, opened or dropped on the page.

import type { ComponentChildren, JSX, TargetedInputEvent } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { usePage } from "./context";
import { splice } from "./document/patch";
import { type OnFile, useFiles, useFits } from "./files";

const ID = "text";
const LINE_BREAK = /\r\n?|\n/g;

/** Puts the cursor at a line and a column, counted from 1, and scrolls there. */
export function showInText(line: number, column: number): void {
  const box = document.getElementById(ID);
  if (!(box instanceof HTMLTextAreaElement)) return;
  const lines = box.value.split("\n", line);
  const characters = [...(lines.pop() ?? "")];
  const above = lines.reduce((sum, line) => sum + line.length + 1, 0);
  const start = above + characters.slice(0, column - 1).join("").length;
  box.focus();
  // Past the end of a line, nothing is selected: what is typed there must not replace the line break.
  box.setSelectionRange(start, start + (characters[column - 1]?.length ?? 0));
  const { lineHeight, fontSize } = getComputedStyle(box);
  box.scrollTop = (line - 0.5) * Number.parseFloat(lineHeight) - box.clientHeight / 2;
  box.scrollLeft = (start - above) * 0.6 * Number.parseFloat(fontSize) - box.clientWidth / 2;
  box.scrollIntoView({ block: "nearest" });
}

interface Props {
  label: string;
  text: string;
  placeholder: string;
  /** It is told whether the change came from one key. */
  onText(text: string, isKey: boolean): void;
  onFile: OnFile;
  children?: ComponentChildren;
}

export function TextBox({
  label,
  text,
  placeholder,
  onText,
  onFile,
  children,
}: Props): JSX.Element {
  const { words } = usePage();
  const [picker, box] = [useRef<HTMLInputElement>(null), useRef<HTMLTextAreaElement>(null)];
  const [open, fits] = [useFiles(onFile), useFits()];
  // A box knows only one kind of line break, and the text keeps its own.
  const shown = useMemo(() => text.replace(LINE_BREAK, "\n"), [text]);

  // After an undo, the cursor is where the text has changed.
  useLayoutEffect(() => {
    if (!box.current || box.current.value === shown) return;
    const [start, , added] = splice(box.current.value, shown);
    box.current.value = shown;
    if (box.current.matches(":focus"))
      box.current.setSelectionRange(start + added.length, start + added.length);
  }, [shown, box]);

  const onInput = ({
    currentTarget,
    isComposing,
  }: TargetedInputEvent<HTMLTextAreaElement>): void => {
    if (!fits(currentTarget.value.length)) {
      currentTarget.value = shown;
      return;
    }
    const [start, end, added] = splice(shown, currentTarget.value);
    const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    const [from, to] = [inText(text, start), inText(text, end)];
    const isKey = isComposing || (end - start <= 1 && added.length <= 1);
    onText(text.slice(0, from) + added.replaceAll("\n", lineBreak) + text.slice(to), isKey);
  };

  return (
    <div class="text-box">
      <label for={ID}>{label}</label>
      <textarea
        id={ID}
        ref={box}
        placeholder={placeholder}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onPaste={(event) => {
          if (!fits(event.clipboardData?.getData("text").length ?? 0)) event.preventDefault();
        }}
        onInput={onInput}
      />
      <div class="row file-actions">
        <button type="button" class="plain" onClick={() => picker.current?.click()}>
          {words.openFile}
        </button>
        {children}
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            open(currentTarget.files?.[0]);
            currentTarget.value = "";
          }}
        />
      </div>
    </div>
  );
}

/** Where an index of the box is in a text, whose line breaks may have two characters. */
function inText(text: string, index: number): number {
  let place = index;
  for (let at = text.indexOf("\r\n"); at >= 0 && at < place; at = text.indexOf("\r\n", at + 2))
    place++;
  return place;
}
