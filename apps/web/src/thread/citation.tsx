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
  const attachment = files.find((file) => file.resourceId === resourceId);
  const { data } = useQuote(isSeen && !attachment?.removed ? attachment : undefined, quote, page);
  const fault = [
    !attachment && isComplete && 'no such file',
    attachment?.removed && 'file removed',
    attachment?.kind === 'pdf' &&
      !data?.found &&
      (page ?? 1) > (attachment.pages ?? Infinity) &&
      'no such page',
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
      disabled={!attachment}
      title={[attachment?.filename, quote && `“${quote}”`].filter(Boolean).join(': ')}
      onClick={() => attachment && open({ attachment, page, quote })}
    >
      <Icon size={12} aria-hidden />
      {children}
      {fault && <strong> · {fault}</strong>}
    </button>
  );
}
