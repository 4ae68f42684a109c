// Runs the engine. Its first message is the compiled module, and each later one is a request.

import { call, initSync } from "../../generated/engine.js";
import { decode, encode } from "./encodings";
import type { Call, Message, Submission } from "./methods";
import type { Outcome } from "./types";

// A user's code shares this scope, and may well assign to any name in it.
const send: (message: Message) => void = self.postMessage.bind(self);
const address = self.location.href;

let memory: WebAssembly.Memory | undefined;
let runSolution: ((input: string) => Outcome) | undefined;
let panic: string | undefined;

/**
 * A busy worker gets no message, and a browser may let it run for seconds after it is ended. But it can
 * see that the page has revoked its address.
 */
function hasAddress(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

const canSeeStop = hasAddress();
let nextLook = 0;

/** A look may be slow, so a tenth of the time is spent on them at most. */
function isStopped(): boolean {
  const start = Date.now();
  if (!canSeeStop || start < nextLook) return false;
  const isGone = !hasAddress();
  nextLook = start + 10 * (Date.now() - start);
  return isGone;
}

/** What `crates/web` imports. */
const host = {
  tell(json: string): void {
    const news = JSON.parse(json);
    if (isStopped()) throw new Error("stopped");
    if (news.panic) panic = news.panic;
    else send({ news });
  },
  run(input: string): string {
    send({ news: { running: input } });
    const outcome = runSolution?.(input);
    send({ news: { running: null } });
    return JSON.stringify(outcome);
  },
};
Object.defineProperty(self, "puzzleHost", { value: host });

async function answer({ method, request }: Call): Promise<object> {
  switch (method) {
    case "decode":
      return { ok: await decode(request) };
    case "encode":
      return { ok: await encode(...request) };
    case "load": {
      // What runs a language is fetched only when it is needed.
      const file = new URL(`${request.language}.js`, import.meta.url).href;
      const runner: { load(submission: Submission): typeof runSolution } = await import(file);
      runSolution = await runner.load(request);
      return { ok: null };
    }
    default:
      return JSON.parse(call(method, JSON.stringify(request)));
  }
}

/** The replies keep the order of their requests, though one may wait for a download. */
let queue = Promise.resolve();

self.addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if (data instanceof WebAssembly.Module) {
    memory = initSync({ module: data }).memory;
    return;
  }
  queue = queue
    .then(() => answer(data))
    .then(
      (reply) => send({ ...reply, bytes: memory?.buffer.byteLength } as Message),
      (error) => send({ error: panic ?? String(error), isFatal: true }),
    );
});
