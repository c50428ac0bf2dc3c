import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';
import { KindIcon } from './kind-icon.tsx';

const MOST_TRIES = 3;

interface Props {
  row: Attachment;
  variant: 'thumbnail' | 'model';
  page?: number;
  alt: string;
  /** Stands in until there is a picture, and if there is none. */
  fallback?: ReactNode;
}

export function Picture({ row, variant, page, alt, fallback }: Props) {
  const { client } = useApp().workspace;
  const [failures, setFailures] = useState(0);
  const { data } = useQuery({
    queryKey: ['address', row.id, variant, page, failures],
    queryFn: () => client.mintAddress(row.id, { variant, page }),
    enabled: failures < MOST_TRIES,
    // A picture outlasts its address once it is loaded, so each showing mints one and keeps it.
    staleTime: Infinity,
    gcTime: 0,
  });
  if (!data) return fallback;
  return (
    <img
      className={`picture-${variant}`}
      src={data.url}
      alt={alt}
      onError={() => setFailures(failures + 1)}
    />
  );
}

export const hasPictures = ({ kind, status }: Attachment): boolean =>
  status === 'ready' && (kind === 'image' || kind === 'pdf');

export function Thumbnail({ row }: { row: Attachment }) {
  const icon = <KindIcon kind={row.kind} />;
  return hasPictures(row) ? (
    <Picture row={row} variant="thumbnail" alt={row.filename} fallback={icon} />
  ) : (
    icon
  );
}
