// Long work that the user can watch and stop.

import { useEffect, useState } from "preact/hooks";

export interface Job {
  started: number;
  stop(): void;
}

interface Handle<T> {
  started: number;
  signal: AbortSignal;
  /** Changes what is known of the job, or forgets it. Once another has started, it does nothing. */
  update(change: Partial<T> | null): void;
}

/** The latest job, and the function that starts one. A job stops when it is replaced or forgotten. */
export function useJob<T>(): [(T & Job) | null, (state: T) => Handle<T>] {
  const [job, setJob] = useState<(T & Job) | null>(null);
  const stop = job?.stop;
  useEffect(() => stop, [stop]);

  const start = (state: T): Handle<T> => {
    const [control, started] = [new AbortController(), Date.now()];
    const stop = (): void => control.abort();
    setJob({ ...state, started, stop });
    return {
      started,
      signal: control.signal,
      update: (change) =>
        setJob((now) => (now?.stop === stop ? change && { ...now, ...change } : now)),
    };
  };
  return [job, start];
}
