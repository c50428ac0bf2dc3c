import './preview.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ScanEye } from 'lucide-react';
import { useState } from 'react';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';
import { RETRY_MS } from '../state/queries.ts';
import { Callout } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { useChatFiles } from '../viewer/chat-files.ts';
import { FilePreview } from './file-preview.tsx';
import { Meter } from './meter.tsx';

interface Props {
  chatId: string;
  attachments: Attachment[];
  draft: string;
  onDraft: (draft: string) => void;
}

/** How much of the message's text budget the ready files take, and the button for the panel that shows each. */
export function BudgetRow({ chatId, attachments, draft, onDraft }: Props) {
  const { workspace, me } = useApp();
  const { files } = useChatFiles();
  const [isOpen, setOpen] = useState(false);
  // The words of the question decide which pages of a long file are chosen.
  const text = useSettled(draft);
  const { data, error, isPending, isPlaceholderData } = useQuery({
    queryKey: ['preview', chatId, me.model, attachments.map(({ id, version }) => [id, version]), text],
    queryFn: ({ signal }) =>
      workspace.client.preview(chatId, { text, attachmentIds: attachments.map(({ id }) => id) }, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.files.some((file) => file.stillReading) ? RETRY_MS : false),
    gcTime: 0,
  });

  return (
    <div className="budget-row">
      {error ? <p className="meter">{error.message}</p> : <Meter preview={data} attachments={attachments} />}
      <button type="button" className="button quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <ScanEye size={16} aria-hidden />
        What the model gets
      </button>
      {isOpen && (
        <Sheet label="What the model gets" onClose={() => setOpen(false)}>
          {/* The panel covers the composer, so the question can be worded here too. */}
          <textarea
            className="field"
            aria-label="Your question"
            placeholder="Type your question to see what is chosen for it"
            dir="auto"
            rows={2}
            value={draft}
            onChange={({ target }) => onDraft(target.value)}
          />
          <p className="hint preview-status" role="status">
            {isPending || isPlaceholderData || text !== draft
              ? 'Updating…'
              : 'This is what goes with the question above.'}
          </p>
          {error ? <Callout tone="danger">{error.message}</Callout> : <Meter preview={data} />}
          {data?.files.map((file, index) => {
            // Of an archive's many members, the model may be given only some.
            if (file.parts.length === 0) return null;
            const attachment = [...attachments, ...files].find(({ id }) => id === file.attachmentId);
            return (
              attachment && (
                <FilePreview key={attachment.id} attachment={attachment} file={file} index={index} />
              )
            );
          })}
        </Sheet>
      )}
    </div>
  );
}
