// The page's end of a worker.

import type { Message, Methods, Name, News } from "./methods";

export type Request<M extends Name> = Methods[M]["request"];
export type Reply<M extends Name> = Promise<Methods[M]["reply"]>;
export type Listener<M extends Name> = (news: News[M]) => void;

interface Call {
  resolve(reply: unknown): void;
  reject(error: Error): void;
  onNews?(news: unknown): void;
}

/** Why a call fails when the page itself has ended its worker. */
export class Stopped extends Error {}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

const near = (file: string): string => new URL(file, import.meta.url).href;

// Not every host gives the media type that a streaming compiler needs.
const compiled = fetch(near("engine.wasm"))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** A worker, which answers its calls in order. */
export class Engine {
  // A worker that is made from a blob keeps to the page's content security policy.
  readonly #address = URL.createObjectURL(
    new Blob([`import ${JSON.stringify(near("worker.js"))}`], { type: "text/javascript" }),
  );
  readonly #worker = new Worker(this.#address, { type: "module" });
  readonly #ready = compiled.then((module) => this.#worker.postMessage(module));
  readonly #calls: Call[] = [];
  /** Why it has ended, if it has. */
  ending: Error | null = null;
  /** The memory that it holds. WebAssembly never gives any back. */
  bytes = 0;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Message>) => this.#receive(data);
    this.#worker.onerror = (event) => this.end(new Error(event.message ?? "no worker started"));
  }

  async ask<M extends Name>(method: M, request: Request<M>, onNews?: Listener<M>): Reply<M> {
    await this.#ready;
    if (this.ending) throw this.ending;
    this.#worker.postMessage({ method, request });
    return new Promise((resolve, reject) => this.#calls.push({ resolve, reject, onNews }));
  }

  end(reason: Error = new Stopped()): void {
    this.ending ??= reason;
    URL.revokeObjectURL(this.#address);
    this.#worker.terminate();
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }

  #receive(message: Message): void {
    if ("news" in message) {
      this.#calls[0]?.onNews?.(message.news);
    } else if ("ok" in message) {
      this.bytes = message.bytes;
      this.#calls.shift()?.resolve(message.ok);
    } else if (message.isFatal) {
      this.end(new Error(message.error));
    } else {
      this.#calls.shift()?.reject(new Error(message.error));
    }
  }
}
