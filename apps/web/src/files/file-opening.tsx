import { useQuery } from '@tanstack/react-query';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { hasPictures, Picture } from './picture.tsx';

const OPENING_CHARS = 5000;

/** Enough of a file to know it by: its first page, or the start of its text. */
export function FileOpening({ row }: { row: Attachment }) {
  if (hasPictures(row)) return <Picture row={row} variant="model" alt={row.filename} />;
  if (row.textChars > 0) return <OpeningText row={row} />;
  return row.uri && <pre className="file-text">{row.uri}</pre>;
}

function OpeningText({ row }: { row: Attachment }) {
  const { client } = useApp().workspace;
  const { data, error } = useQuery({
    queryKey: ['opening', row.id],
    queryFn: () => client.getText(row.id, { limit: OPENING_CHARS }),
  });
  if (error) return <Callout tone="danger">{error.message}</Callout>;
  return (
    data && (
      <pre className="file-text">
        {data.text}
        {data.nextOffset !== null && '…'}
      </pre>
    )
  );
}
