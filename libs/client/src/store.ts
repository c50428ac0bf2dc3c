/** A value that changes, in the shape that React's `useSyncExternalStore` takes. */
export class Store<State extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(private state: State) {}

  readonly getState = (): State => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Resolves with the first state, the present one included, that passes the test. */
  until(test: (state: State) => boolean): Promise<State> {
    return new Promise((resolve) => {
      const check = () => {
        if (!test(this.state)) return;
        unsubscribe();
        resolve(this.state);
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
  }

  protected update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}
