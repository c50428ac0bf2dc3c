import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { AttacheClient, Attachment, Quote } from '#client';
import { useApp } from '../state/context.ts';
import { Loading } from '../ui/callout.tsx';
import { formatCount } from '../ui/wording.ts';
import { Pager } from './pager.tsx';

/** About a page of text. */
const PART_CHARS = 4000;
/** How much of the text before the quoted words is shown with them. */
const LEAD_CHARS = 600;

interface Props {
  attachment: Attachment;
  /** The sheet or slide to start at, when no quoted words were found. */
  page: number | undefined;
  match: Quote | undefined;
}

const reveal = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'nearest' });

/** Where a page starts in the whole text. A page that the file does not have gives the start of the text. */
async function startOfPage(client: AttacheClient, id: string, page: number): Promise<number> {
  const first = await client.getText(id, { page, limit: 2 }).catch(() => undefined);
  return first?.nextOffset ? first.nextOffset - first.text.length : 0;
}

/** A file's text, a part at a time, with the quoted words marked. */
export function Passage({ attachment, page = 1, match }: Props) {
  const { client } = useApp().workspace;
  const matchStart = match?.offset ?? 0;
  // Parts are counted from the one that opens, so that the quoted words are never split between two.
  const [part, setPart] = useState(0);
  const query = useQuery({
    queryKey: ['text', attachment.id, page, matchStart, part],
    queryFn: async () => {
      const origin =
        match || page === 1
          ? Math.max(0, matchStart - LEAD_CHARS)
          : await startOfPage(client, attachment.id, page);
      const offset = Math.max(0, origin + part * PART_CHARS);
      const limit = origin + (part + 1) * PART_CHARS - offset;
      return { part, offset, ...(await client.getText(attachment.id, { offset, limit })) };
    },
    placeholderData: keepPreviousData,
  });
  if (!query.data) return <Loading query={query} />;

  const { text, offset, nextOffset, part: shown } = query.data;
  const [from, to] = [matchStart, matchStart + (match?.length ?? 0)].map((place) =>
    Math.max(0, place - offset),
  );
  const quoted = text.slice(from, to);
  return (
    <>
      <Pager
        noun="part"
        label={`Characters ${formatCount(offset + 1)}–${formatCount(offset + text.length)}`}
        onPrevious={offset > 0 ? () => setPart(shown - 1) : undefined}
        onNext={nextOffset === null ? undefined : () => setPart(shown + 1)}
      />
      <Loading query={query} />
      <pre className="file-text" dir="auto">
        {offset > 0 && '…'}
        {text.slice(0, from)}
        {quoted && <mark ref={reveal}>{quoted}</mark>}
        {text.slice(to)}
        {nextOffset !== null && '…'}
      </pre>
    </>
  );
}
