// A game in a worker of its own, and the searches that it wants done in others.

import { withEntry } from "../document/model";
import type { Store } from "../document/store";
import { Engine } from "../engine/engine";
import { MEMORY, search } from "../engine/pool";
import type { Action, Game, Source } from "../engine/types";

/** A search waits so many milliseconds, since the next key may make it needless. */
const DELAY = 120;

/** Its moves are those in the document: each one goes there, and an undo comes from there. */
export class Table {
  readonly source: Source;
  readonly #engine = new Engine();
  readonly #jobs = new Map<number, AbortController>();
  readonly #unsubscribe: () => void;
  /** The moves that the document and the game last had in common. */
  #moves: string;

  constructor(
    readonly store: Store,
    /** That of the present board. */
    readonly key: string,
    readonly onGame: (game: Game) => void,
  ) {
    const stored = (): string => store.document.work.games[key] ?? "";
    const names = (): string[] => this.#moves.split("\n").filter(Boolean);
    this.source = store.source;
    this.#moves = stored();
    const showInTurn = (reply: Promise<Game>): void => {
      const shown = this.#show(reply);
      store.inTurn(() => shown);
    };
    showInTurn(this.#engine.ask("play", { source: this.source, moves: names() }));
    this.#unsubscribe = store.subscribe(() => {
      if (stored() === this.#moves) return;
      this.#moves = stored();
      showInTurn(this.#engine.ask("act", { Resume: names() }));
    });
  }

  act(action: Action): void {
    this.store.inTurn(async () => {
      const game = await this.#show(this.#engine.ask("act", action));
      if (!game) return;
      this.#moves = game.moves.join("\n");
      const { games } = this.store.document.work;
      this.store.change({ games: withEntry(games, this.key, this.#moves || undefined) });
    });
  }

  close(): void {
    this.#unsubscribe();
    this.#engine.end();
    for (const job of this.#jobs.values()) job.abort();
  }

  async #show(reply: Promise<Game>): Promise<Game | null> {
    const game = await reply.catch(this.store.onError);
    if (!game || this.#engine.ending) return null;
    const wanted = new Map(game.jobs);
    for (const [number, job] of this.#jobs) {
      if (!wanted.has(number) && this.#jobs.delete(number)) job.abort();
    }
    for (const [number, task] of wanted) {
      if (!this.#jobs.has(number)) this.#start(number, task);
    }
    this.onGame(game);
    return game;
  }

  #start(job: number, task: unknown): void {
    const control = new AbortController();
    this.#jobs.set(job, control);
    // Two searches may run at once.
    const request = { source: this.source, task, memory: MEMORY / 2 };
    const deliver = (news: unknown): unknown =>
      this.#show(this.#engine.ask("deliver", { job, news }));
    const run = (): unknown =>
      search("task", request, control.signal, deliver).catch(this.store.onError);
    setTimeout(() => control.signal.aborted || run(), DELAY);
  }
}
