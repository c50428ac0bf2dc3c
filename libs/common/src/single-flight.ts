import { addAbortListener } from 'node:events';

interface Flight<Result> {
  result: Promise<Result>;
  callers: number;
  abandoned: AbortController;
}

/** Runs each key's work once at a time. A caller who comes while it is running gets the same result. */
export class SingleFlight<Result> {
  readonly #running = new Map<string, Flight<Result>>();

  /** A caller whose `signal` aborts stops waiting. The work's own signal aborts once no caller is left. */
  async run(
    key: string,
    work: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const flight = this.#running.get(key) ?? this.#start(key, work);
    flight.callers++;
    const left = Promise.withResolvers<never>();
    using _leaving =
      signal &&
      addAbortListener(signal, () => {
        left.reject(signal.reason);
        if (--flight.callers > 0) return;
        this.#forget(key, flight);
        flight.abandoned.abort(signal.reason);
      });
    return await Promise.race([flight.result, left.promise]);
  }

  #start(key: string, work: (signal: AbortSignal) => Promise<Result>): Flight<Result> {
    const abandoned = new AbortController();
    const result = work(abandoned.signal).finally(() => this.#forget(key, flight));
    const flight: Flight<Result> = { result, callers: 0, abandoned };
    this.#running.set(key, flight);
    return flight;
  }

  #forget(key: string, flight: Flight<Result>): void {
    if (this.#running.get(key) === flight) this.#running.delete(key);
  }
}
