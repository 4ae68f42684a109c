// Opens and saves files, in any encoding that the command reads.

import { usePage } from "./context";
import { type Board, type FileInfo, MOST_TEXT } from "./document/model";
import { ask } from "./engine/pool";
import { useEvent } from "./events";

/** Tells whether the page takes a text of some length, and says so to the user if it does not. */
export function useFits(): (length: number) => boolean {
  const { words, warn } = usePage();
  return (length) => {
    if (length > MOST_TEXT) warn(words.tooLong(length, MOST_TEXT));
    return length <= MOST_TEXT;
  };
}

/** Takes the text of a file. Later changes wait for what it returns. */
export type OnFile = (text: string, file: FileInfo) => unknown;

/** Gives the function that reads a file. One that is dropped on the page is read too. */
export function useFiles(onFile: OnFile): (file?: File) => void {
  const { store, words, warn } = usePage();
  const fits = useFits();
  const read = async (file: File): Promise<void> => {
    const decoded = await ask("decode", new Uint8Array(await file.arrayBuffer()));
    if (!decoded) return warn(words.notText(file.name));
    const { text, ...form } = decoded;
    await onFile(text, { name: file.name, ...form });
  };
  const open = (file?: File): void => {
    if (file && fits(file.size)) store.inTurn(() => read(file));
  };
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  useEvent("dragover", take);
  useEvent("drop", take);
  return open;
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a board's text, under the name and in the encoding of the file that it came from. */
export async function saveBoard({ text, file }: Board, puzzle: string): Promise<void> {
  const mark = file?.hasByteOrderMark ? "\ufeff" : "";
  const bytes = await ask("encode", [mark + text, file?.encoding ?? "UTF-8"]);
  const extension = /^(puzzle|board):/m.test(text) ? "yaml" : "txt";
  download(file?.name ?? `${puzzle}.${extension}`, bytes, "application/octet-stream");
}
