import { hasCode, Store } from '#client';

interface Problem {
  text: string;
  /** An `outage` turns into `over` once the server answers again. */
  kind: 'failure' | 'outage' | 'over';
}

/** Why the user's last action in one chat failed. */
export class Problems extends Store<{ problem: Problem | null }> {
  constructor() {
    super({ problem: null });
  }

  /** Tells the user if this action fails. */
  attempt(action: Promise<unknown>): void {
    this.dismiss();
    action.catch((error: unknown) => {
      const kind = hasCode(error, 'unreachable') ? 'outage' : 'failure';
      this.update({ problem: { text: (error as Error).message, kind } });
    });
  }

  report(text: string): void {
    this.update({ problem: { text, kind: 'failure' } });
  }

  noteServerAnswered(): void {
    if (this.getState().problem?.kind !== 'outage') return;
    const text = 'The server is back. What you last did here may not have reached it.';
    this.update({ problem: { text, kind: 'over' } });
  }

  dismiss(): void {
    this.update({ problem: null });
  }
}
