// Gives each call a worker: one that all quick calls share, or one of its own that can be stopped.

import { Engine, type Listener, type Reply, type Request } from "./engine";
import type { Name } from "./methods";

const MEGABYTE = 2 ** 20;
/** A worker that holds more than this is not kept for another search. */
const MOST_KEPT = 300 * MEGABYTE;

const gigabytes = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : 2;
/** The bytes for a search. A browser closes a page that takes too many. */
export const MEMORY = Math.min(gigabytes * 256, 1024) * MEGABYTE;

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

let desk: Engine | undefined;
let idle: Engine | undefined;

export function ask<M extends Name>(method: M, request: Request<M>): Reply<M> {
  if (!desk || desk.ending) desk = new Engine();
  return desk.ask(method, request);
}

/** Makes a call that may be long. If the signal ends it, it fails with `Stopped`. */
export async function search<M extends Name>(
  method: M,
  request: Request<M>,
  signal: AbortSignal,
  onNews?: Listener<M>,
): Reply<M> {
  const engine = idle ?? new Engine();
  const stop = (): void => engine.end();
  idle = undefined;
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  try {
    return await engine.ask(method, request, onNews);
  } finally {
    signal.removeEventListener("abort", stop);
    if (!engine.ending && engine.bytes <= MOST_KEPT && !idle) idle = engine;
    else stop();
  }
}
