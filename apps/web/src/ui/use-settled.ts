import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 300;

/** The text as it was at the last pause in typing, so that a request is not made for each key. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
