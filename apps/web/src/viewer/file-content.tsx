import { CircleCheck } from 'lucide-react';
import type { Quote } from '#client';
import { pageNoun } from '../files/describe.ts';
import { hasPictures } from '../files/picture.tsx';
import { Callout, Loading } from '../ui/callout.tsx';
import type { FileView } from './chat-files.ts';
import { PagePictures } from './page-pictures.tsx';
import { Passage } from './passage.tsx';
import { useQuote } from './use-quote.ts';

/** A ready file at the place of the quoted words, or else at the given page. */
export function FileContent({ attachment, page, quote }: FileView) {
  const check = useQuote(attachment, quote, page);
  if (quote && check.isPending) return <Loading query={check} />;
  const match = check.data?.found ? check.data : undefined;
  const startPage = match?.page ?? page;

  return (
    <>
      {check.data && <Verdict attachment={attachment} page={page} quote={quote} result={check.data} />}
      {check.error && (
        <Callout tone="warning">
          “{quote}” could not be checked against the file. {check.error.message}
        </Callout>
      )}
      {hasPictures(attachment) ? (
        <PagePictures attachment={attachment} startPage={startPage ?? 1} boxes={match?.boxes ?? []} />
      ) : attachment.textChars > 0 ? (
        <Passage attachment={attachment} page={page} match={match} />
      ) : (
        attachment.uri && <pre className="file-text">{attachment.uri}</pre>
      )}
    </>
  );
}

function Verdict({ attachment, page, quote, result }: FileView & { result: Quote }) {
  if (!result.found) {
    return (
      <Callout tone="danger">
        <strong>This quote is not in the file:</strong> “<bdi>{quote}</bdi>”. Do not rely on it without
        checking.
      </Callout>
    );
  }
  const noun = pageNoun(attachment);
  const isElsewhere = page !== undefined && result.page !== null && result.page !== page;
  return (
    <figure className="verdict">
      <blockquote dir="auto">{quote}</blockquote>
      <figcaption>
        <CircleCheck size={14} aria-hidden />
        Found {result.page === null ? 'in the file' : `on ${noun} ${result.page}`}
        {isElsewhere && `, though the answer says ${noun} ${page}`}
      </figcaption>
    </figure>
  );
}
