import './preview.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ScanEye } from 'lucide-react';
import { useState } from 'react';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { FilePreview } from './file-preview.tsx';
import { Meter } from './meter.tsx';

/** How the ready files share the message's room, and the way to the panel that shows each. */
export function BudgetRow({ chatId, rows, draft }: { chatId: string; rows: Attachment[]; draft: string }) {
  const { workspace, me } = useApp();
  const [isOpen, setOpen] = useState(false);
  // The draft takes room only in a small context, so it is not worth a request for each key.
  const { data, error, refetch } = useQuery({
    queryKey: ['preview', chatId, me.model, rows.map(({ id, version }) => [id, version])],
    queryFn: () => workspace.client.preview(chatId, { text: draft, attachmentIds: rows.map(({ id }) => id) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const open = () => {
    setOpen(true);
    void refetch();
  };

  return (
    <div className="budget-row">
      {error ? <p className="meter">{error.message}</p> : <Meter preview={data} />}
      <button type="button" className="button quiet" aria-haspopup="dialog" onClick={open}>
        <ScanEye size={16} aria-hidden />
        What the model gets
      </button>
      {isOpen && (
        <Sheet label="What the model gets" onClose={() => setOpen(false)}>
          {error ? <Callout tone="danger">{error.message}</Callout> : <Meter preview={data} />}
          {data?.files.map((file, index) => {
            const row = rows.find(({ id }) => id === file.attachmentId);
            return row && <FilePreview key={row.id} row={row} file={file} index={index} />;
          })}
        </Sheet>
      )}
    </div>
  );
}
