import { useRef, useState } from 'react';
import type { Attachment, Quote } from '#client';
import { pageNoun } from '../files/describe.ts';
import { Picture } from '../files/picture.tsx';
import { Callout } from '../ui/callout.tsx';
import { Pager } from './pager.tsx';

interface Props {
  attachment: Attachment;
  startPage: number;
  /** The quoted words on the start page. */
  boxes: Quote['boxes'];
}

const percent = (fraction: number) => `${100 * fraction}%`;

export function PagePictures({ attachment, startPage, boxes }: Props) {
  const count = attachment.pages ?? attachment.frames ?? 1;
  const [page, setPage] = useState(Math.min(startPage, count));
  const [loadedPage, setLoadedPage] = useState<number | null>(null);
  const firstMark = useRef<HTMLElement>(null);
  const noun = pageNoun(attachment);
  const label = `${noun === 'page' ? 'Page' : 'Part'} ${page} of ${count}`;
  const onLoad = () => {
    setLoadedPage(page);
    firstMark.current?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <>
      {startPage > count && attachment.kind === 'pdf' && (
        <Callout tone="danger">This file has no page {startPage}.</Callout>
      )}
      <Pager
        {...{ noun, label }}
        onPrevious={page > 1 ? () => setPage(page - 1) : undefined}
        onNext={page < count ? () => setPage(page + 1) : undefined}
      />
      <div className="page-picture" data-loaded={loadedPage === page}>
        <Picture key={page} {...{ attachment, page, onLoad }} variant="model" />
        {page === startPage &&
          boxes.map(({ x, y, width, height }, index) => (
            <mark
              key={index}
              ref={index === 0 ? firstMark : undefined}
              style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
            />
          ))}
      </div>
    </>
  );
}
