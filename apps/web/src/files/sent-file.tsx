import { Download } from 'lucide-react';
import { useState } from 'react';
import type { Attachment, FileReport } from '#client';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { describeFile, describeShare, isIncomplete, omissions } from './describe.ts';
import { FileName } from './file-name.tsx';
import { FileOpening } from './file-opening.tsx';
import { Thumbnail } from './picture.tsx';

interface Props {
  row: Attachment;
  report: FileReport | undefined;
}

export function SentFile({ row, report }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <button type="button" className="chip" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Thumbnail row={row} />
        <span className="chip-text">
          <FileName name={row.filename} />
          <small>
            {describeFile(row)}
            {report && isIncomplete(report) && <em> · cut short</em>}
          </small>
        </span>
      </button>
      {isOpen && <SentFileSheet row={row} report={report} onClose={() => setOpen(false)} />}
    </li>
  );
}

function SentFileSheet({ row, report, onClose }: Props & { onClose: () => void }) {
  const { workspace } = useApp();
  const download = async () => {
    const { url } = await workspace.client.mintAddress(row.id);
    Object.assign(document.createElement('a'), {
      href: url,
      download: row.filename,
      target: '_blank',
    }).click();
  };
  return (
    <Sheet label={row.filename} onClose={onClose}>
      <div className="file-summary">
        <span className="chip-text">
          {describeFile(row)}
          {report && <small>Given to the model: {describeShare(report).toLowerCase()}</small>}
        </span>
        {row.rehydratable && (
          <button type="button" className="button" onClick={() => workspace.attempt(download())}>
            <Download size={16} aria-hidden />
            Download
          </button>
        )}
      </div>
      {report &&
        omissions(row, report).map((sentence) => (
          <Callout key={sentence} tone="warning">
            {sentence}
          </Callout>
        ))}
      <FileOpening row={row} />
    </Sheet>
  );
}
