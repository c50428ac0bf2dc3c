import type { Attachment, FileReport } from '#client';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { describePages, omissions } from './describe.ts';

/** Which pages of a file the model gets, what it does not get, and what was found wrong with the file. */
export function FileNotes({
  attachment,
  report,
}: {
  attachment: Attachment;
  report: FileReport | undefined;
}) {
  const { tools } = useApp().me.abilities;
  const pages = report ? describePages(attachment, report) : [];
  const warnings = (report ?? attachment).warnings.map(({ detail }) => detail);
  return (
    <>
      {pages.length > 0 && (
        <dl className="chosen-pages">
          {pages.map(([how, which]) => (
            <div key={how}>
              <dt>{how}</dt>
              <dd>{which}</dd>
            </div>
          ))}
        </dl>
      )}
      {[...new Set([...warnings, ...(report ? omissions(attachment, report, tools) : [])])].map(
        (sentence) => (
          <Callout key={sentence} tone="warning">
            {sentence}
          </Callout>
        ),
      )}
    </>
  );
}
