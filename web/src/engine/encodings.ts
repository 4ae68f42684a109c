// Between a file's bytes and its text. The module for this is fetched when it is first needed.

import load, * as files from "../../generated/files.js";
import type { Decoded } from "./methods";

const loaded = (): Promise<unknown> =>
  load({ module_or_path: new URL("files.wasm", import.meta.url) });

export async function decode(bytes: Uint8Array): Promise<Decoded | null> {
  await loaded();
  const decoded = files.decode(bytes);
  if (!decoded) return null;
  const { text, encoding, hasByteOrderMark } = decoded;
  decoded.free();
  return { text, encoding, hasByteOrderMark };
}

/** UTF-8 needs no download, so a board can be saved when the network has gone. */
export async function encode(text: string, encoding: string): Promise<Uint8Array> {
  if (encoding === "UTF-8") return new TextEncoder().encode(text);
  await loaded();
  return files.encode(text, encoding);
}
