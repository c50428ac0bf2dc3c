/** A step frees a third of the history's room, so that the turns after it change nothing and caches hit. */
const FILL_AFTER_STEP = 2 / 3;

interface Entry {
  message: { role: string };
  fullChars: number;
  shrunkChars: number;
}

export interface Window {
  /** Messages before this index are dropped. */
  firstKept: number;
  /** Messages before this index carry descriptors. */
  firstWhole: number;
}

/**
 * Finds the window of the last message's turn by going through every turn before it. So nothing has to be
 * stored, and as a chat grows both edges only ever move forward.
 */
export function historyWindow(entries: readonly Entry[], room: number, replayText: boolean): Window {
  let firstKept = 0;
  let firstWhole = 0;
  let history = 0;

  const shrinkOldest = () => {
    const entry = entries[firstWhole++];
    if (entry) history -= entry.fullChars - entry.shrunkChars;
  };

  for (const [turn, current] of entries.entries()) {
    if (current.message.role === 'user') {
      const left = room - current.fullChars;
      const afterStep = left * FILL_AFTER_STEP;
      while (!replayText && firstWhole < turn) shrinkOldest();
      if (history > left) {
        while (history > afterStep && firstWhole < turn) shrinkOldest();
      }
      if (history > left) {
        while (history > afterStep && firstKept < turn) history -= entries[firstKept++]?.shrunkChars ?? 0;
      }
    }
    history += current.fullChars;
  }
  return { firstKept, firstWhole };
}
