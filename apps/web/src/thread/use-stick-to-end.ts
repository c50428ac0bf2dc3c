import { useEffect, useRef } from 'react';

const NEAR_END_PX = 48;

/** Keeps a scrolling element at its end while it grows, unless the reader has scrolled up. A new `cue` returns there. */
export function useStickToEnd(cue: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box || cue === undefined) return;
    let sticks = true;
    let lastTop = box.scrollTop;
    const onScroll = () => {
      if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) sticks = true;
      else if (box.scrollTop < lastTop) sticks = false;
      lastTop = box.scrollTop;
    };
    // What the reader unfolds must stay where it is.
    const onClick = ({ target }: MouseEvent) => {
      if ((target as Element).closest('[aria-expanded]')) sticks = false;
    };
    const sizes = new ResizeObserver(() => {
      if (sticks) box.scrollTop = box.scrollHeight;
    });
    for (const element of [box, ...box.children]) sizes.observe(element);
    const stop = new AbortController();
    box.addEventListener('scroll', onScroll, { signal: stop.signal });
    box.addEventListener('click', onClick, { signal: stop.signal });
    return () => {
      sizes.disconnect();
      stop.abort();
    };
  }, [cue]);
  return ref;
}
