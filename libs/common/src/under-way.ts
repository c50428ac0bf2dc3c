/** Work in progress, by key. A caller who comes while a key's work is running gets that one's result. */
export class UnderWay<Result> {
  readonly #running = new Map<string, Promise<Result>>();

  joinOrStart(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.#running.get(key) ?? work().finally(() => this.#running.delete(key));
    this.#running.set(key, result);
    return result;
  }
}
