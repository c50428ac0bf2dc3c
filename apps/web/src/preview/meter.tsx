import type { Attachment, Preview } from '#client';
import { isIncomplete, pageNoun } from '../files/describe.ts';
import { counted, formatCount, formatPages } from '../ui/wording.ts';

const COLOURS = 6;

/** The class that gives a file its colour, in the meter and in the panel. */
export const colourOf = (index: number): string => `colour-${index % COLOURS}`;

/** Given the `attachments`, it also names the pages that were chosen of a file that is too long to go whole. */
export function Meter({
  preview,
  attachments,
}: {
  preview: Preview | undefined;
  attachments?: Attachment[];
}) {
  if (!preview) return <div className="meter" />;
  const { files, budgetChars } = preview;
  const used = files.reduce((sum, { chars }) => sum + chars, 0);
  const pictures = files.flatMap(({ parts }) => parts).filter(({ type }) => type === 'picture').length;
  const incomplete = files.filter(isIncomplete).length;
  const [cut, ...otherCuts] = files.filter(({ truncated, pages }) => truncated && pages.length > 1);
  const cutRow = otherCuts.length === 0 && attachments?.find(({ id }) => id === cut?.attachmentId);
  const usage = `${formatCount(used)} of ${counted(budgetChars, 'character')}`;

  return (
    <div className="meter">
      <div
        className="meter-bar"
        role="meter"
        aria-label="Room for file text"
        aria-valuenow={used}
        aria-valuemax={budgetChars}
        aria-valuetext={usage}
      >
        {files.map(
          ({ attachmentId, chars }, index) =>
            chars > 0 && (
              <span
                key={attachmentId}
                className={colourOf(index)}
                style={{ width: `${(100 * chars) / budgetChars}%` }}
              />
            ),
        )}
      </div>
      <p>
        <span>{usage}</span>
        {pictures > 0 && <span>{counted(pictures, 'picture')}</span>}
        {incomplete > 0 && <em>{counted(incomplete, 'file')} cut short</em>}
        {cut && cutRow && (
          <span className="one-line">Chosen: {formatPages(pageNoun(cutRow), cut.pages)}</span>
        )}
      </p>
    </div>
  );
}
