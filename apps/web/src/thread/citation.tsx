import { FileText, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSeen } from '../ui/use-seen.ts';
import { useChatFiles } from '../viewer/chat-files.ts';
import { useQuote } from '../viewer/use-quote.ts';
import type { Cited } from './citation-address.ts';

/** A chip that opens the cited place. Its quote is checked against the file as soon as the chip is on screen. */
export function Citation({ resourceId, page, quote, children }: Cited & { children: ReactNode }) {
  const { files, isComplete, open } = useChatFiles();
  const [ref, isSeen] = useSeen<HTMLButtonElement>();
  const row = files.find((file) => file.resourceId === resourceId);
  const { data } = useQuote(isSeen && !row?.removed ? row : undefined, quote, page);
  const fault = [
    !row && isComplete && 'no such file',
    row?.removed && 'file removed',
    row?.kind === 'pdf' && !data?.found && (page ?? 1) > (row.pages ?? Infinity) && 'no such page',
    data?.found === false && 'quote not found',
  ].find(Boolean);
  const Icon = fault ? TriangleAlert : FileText;

  return (
    <button
      ref={ref}
      type="button"
      className="citation"
      data-faulty={Boolean(fault)}
      aria-haspopup="dialog"
      disabled={!row}
      title={[row?.filename, quote && `“${quote}”`].filter(Boolean).join(': ')}
      onClick={() => row && open({ row, page, quote })}
    >
      <Icon size={12} aria-hidden />
      {children}
      {fault && <strong> · {fault}</strong>}
    </button>
  );
}
