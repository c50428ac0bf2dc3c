import { useRef, type ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button.tsx';

export function CodeBlock({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLPreElement>(null);
  return (
    <div className="code">
      <pre ref={ref} tabIndex={0}>
        {children}
      </pre>
      <CopyButton label="Copy code" getText={() => ref.current?.textContent ?? ''} />
    </div>
  );
}
