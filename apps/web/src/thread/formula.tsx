import 'temml/dist/Temml-Local.css';
import { useLayoutEffect, useRef } from 'react';
import temml from 'temml';

/** LaTeX as MathML, which browsers draw themselves. A formula that cannot be read shows as it was written. */
export default function Formula({ latex, isBlock }: { latex: string; isBlock: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const target = ref.current;
    if (!target) return;
    try {
      temml.render(latex, target, { displayMode: isBlock, throwOnError: true, maxSize: [20, 400] });
    } catch {
      target.textContent = latex;
    }
  }, [latex, isBlock]);
  return <span ref={ref} />;
}
