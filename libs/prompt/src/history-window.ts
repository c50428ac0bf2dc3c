/** A step frees a third of the history's budget, so that the turns after it change nothing and caches hit. */
const FILL_AFTER_STEP = 2 / 3;

interface Entry {
  message: { role: string };
  fullChars: number;
  shrunkChars: number;
  /** Whether it has files with text, and whether any of that text is left out even before it shrinks. */
  hasFileText: boolean;
  isCut: boolean;
}

interface Limits {
  budget: number;
  replayText: boolean;
  /** Kept free for passages of earlier files, in each turn whose history lacks some of their text. */
  followUpChars: number;
  /** What the last turn adds to its message: those passages, and its tool calls and results. */
  addedChars: number;
}

interface Window {
  /** Messages before this index are dropped. */
  firstKept: number;
  /** Messages before this index carry descriptors. */
  firstWhole: number;
  /** What the prompt leaves of its budget. */
  freeChars: number;
}

/**
 * Finds the window of the last message's turn by going through every turn before it. So nothing has to be
 * stored, and as a chat grows both edges only ever move forward.
 */
export function historyWindow(entries: readonly Entry[], limits: Limits): Window {
  const { budget, replayText, followUpChars, addedChars } = limits;
  let lacksText = false;
  let firstKept = 0;
  let firstWhole = 0;
  let history = 0;

  const shrinkOldest = () => {
    const entry = entries[firstWhole++];
    if (entry) history -= entry.fullChars - entry.shrunkChars;
    lacksText ||= entry?.hasFileText ?? false;
  };

  for (const [turn, current] of entries.entries()) {
    if (current.message.role === 'user') {
      const afterMessage = budget - current.fullChars;
      const reserved = lacksText ? Math.min(followUpChars, afterMessage / 2) : 0;
      const left = afterMessage - Math.max(reserved, turn === entries.length - 1 ? addedChars : 0);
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
    lacksText ||= current.isCut;
  }
  return { firstKept, firstWhole, freeChars: budget - history };
}
