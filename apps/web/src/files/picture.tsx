import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';
import { Callout, Loading } from '../ui/callout.tsx';
import { KindIcon } from './kind-icon.tsx';

const MOST_TRIES = 3;

interface Props {
  attachment: Attachment;
  variant: 'thumbnail' | 'model';
  page?: number;
  /** One of a document's own pictures, in place of a page. */
  picture?: number;
  /** Is shown until there is a picture, and if there is none. Without it, a sentence says why. */
  fallback?: ReactNode;
  onLoad?: () => void;
}

function nameOf({ kind, filename }: Attachment, page = 1, picture: number | undefined): string {
  if (picture !== undefined) return `Picture ${picture} of ${filename}`;
  return kind === 'pdf' ? `Page ${page} of ${filename}` : filename;
}

export function Picture({ attachment, variant, page, picture, fallback, onLoad }: Props) {
  const { client } = useApp().workspace;
  const [failures, setFailures] = useState(0);
  const address = useQuery({
    queryKey: ['address', attachment.id, variant, page, picture, failures],
    queryFn: () => client.mintAddress(attachment.id, { variant, page, picture }),
    enabled: failures < MOST_TRIES,
    // A picture outlasts its address once it is loaded, so each showing mints one and keeps it.
    staleTime: Infinity,
    gcTime: 0,
  });
  if (failures === MOST_TRIES)
    return fallback ?? <Callout tone="danger">This picture could not be loaded.</Callout>;
  if (!address.data) return fallback ?? <Loading query={address} />;
  return (
    <img
      className={`picture-${variant}`}
      src={address.data.url}
      alt={variant === 'model' ? nameOf(attachment, page, picture) : attachment.filename}
      loading={variant === 'thumbnail' ? 'lazy' : undefined}
      onLoad={onLoad}
      onError={() => setFailures(failures + 1)}
    />
  );
}

export const hasPictures = ({ kind, status, removed }: Attachment): boolean =>
  status === 'ready' && !removed && (kind === 'image' || kind === 'pdf');

export function Thumbnail({ attachment }: { attachment: Attachment }) {
  const icon = <KindIcon kind={attachment.removed ? 'removed' : attachment.kind} />;
  return hasPictures(attachment) ? (
    <Picture attachment={attachment} variant="thumbnail" fallback={icon} />
  ) : (
    icon
  );
}
