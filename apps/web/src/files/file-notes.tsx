import type { Attachment, FileReport } from '#client';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { describePages, omissions } from './describe.ts';

/** Which pages of a file the model gets, what it does not get, and what was found wrong with the file. */
export function FileNotes({ row, report }: { row: Attachment; report: FileReport | undefined }) {
  const { tools } = useApp().me.abilities;
  const pages = report ? describePages(row, report) : [];
  const warnings = (report ?? row).warnings.map(({ detail }) => detail);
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
      {[...new Set([...warnings, ...(report ? omissions(row, report, tools) : [])])].map((sentence) => (
        <Callout key={sentence} tone="warning">
          {sentence}
        </Callout>
      ))}
    </>
  );
}
