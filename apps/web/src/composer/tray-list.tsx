import { ChevronsUpDown } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { counted } from '../ui/wording.ts';

/** A phone shows no scroll bar, so a list that is too long to be seen whole says so. */
export function TrayList({ count, children }: { count: number; children: ReactNode }) {
  const ref = useRef<HTMLUListElement>(null);
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const list = ref.current;
    if (!list) return;
    const sizes = new ResizeObserver(() => setOverflows(list.scrollHeight > list.clientHeight + 1));
    for (const element of [list, ...list.children]) sizes.observe(element);
    return () => sizes.disconnect();
  }, [count]);

  return (
    <>
      <ul ref={ref} className="plain-list tray" aria-label="Attached files">
        {children}
      </ul>
      {overflows && count > 1 && (
        <p className="tray-count">
          <ChevronsUpDown size={13} aria-hidden />
          {counted(count, 'file')}: scroll to see them all
        </p>
      )}
    </>
  );
}
