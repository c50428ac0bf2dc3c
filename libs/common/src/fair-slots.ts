interface Waiter {
  userId: string;
  admit: () => void;
}

/**
 * A fixed number of slots, shared between users. One user can hold all but one, so another user's first task starts
 * at once. A slot that comes free goes to the user who holds fewest, and among those to the one served longest ago.
 */
export class FairSlots {
  readonly #size: number;
  readonly #held = new Map<string, number>();
  #waiting: Waiter[] = [];
  #free: number;

  constructor(size: number) {
    this.#size = size;
    this.#free = size;
  }

  /** Dispose of the result to free the slot. Rejects with the signal's reason if that aborts first. */
  async take(userId: string, signal: AbortSignal): Promise<Disposable> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const waiter = { userId, admit: () => resolve(undefined) };
    const leave = () => {
      this.#waiting = this.#waiting.filter((other) => other !== waiter);
      reject(signal.reason);
    };
    signal.addEventListener('abort', leave);
    this.#waiting.push(waiter);
    this.#admitWaiters();
    await promise.finally(() => signal.removeEventListener('abort', leave));
    return { [Symbol.dispose]: () => this.#release(userId) };
  }

  #release(userId: string): void {
    const held = this.#heldBy(userId) - 1;
    if (held === 0) this.#held.delete(userId);
    else this.#held.set(userId, held);
    this.#free++;
    // The user has had a turn, so their other tasks go behind everybody else's.
    const { own = [], others = [] } = Object.groupBy(this.#waiting, (it) =>
      it.userId === userId ? 'own' : 'others',
    );
    this.#waiting = [...others, ...own];
    this.#admitWaiters();
  }

  #admitWaiters(): void {
    while (this.#free > 0) {
      const [next] = this.#waiting.toSorted((a, b) => this.#heldBy(a.userId) - this.#heldBy(b.userId));
      if (!next || this.#heldBy(next.userId) >= Math.max(1, this.#size - 1)) return;
      this.#waiting.splice(this.#waiting.indexOf(next), 1);
      this.#held.set(next.userId, this.#heldBy(next.userId) + 1);
      this.#free--;
      next.admit();
    }
  }

  #heldBy(userId: string): number {
    return this.#held.get(userId) ?? 0;
  }
}
