import { useMutation } from '@tanstack/react-query';
import { Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Attachment, FileReport } from '#client';
import { describeFile, describeShare } from '../files/describe.ts';
import type { Chat } from '../state/chat.ts';
import { useApp } from '../state/context.ts';
import { Failure } from '../ui/callout.tsx';
import { Prompt } from '../ui/dialog.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { saveFile } from '../ui/save-file.ts';

interface Props {
  chat: Chat;
  attachment: Attachment;
  report: FileReport | undefined;
  onRemoved: () => void;
}

/** What a file is, and what can be done with it. */
export function FileSummary({ chat, attachment, report, onRemoved }: Props) {
  const { client } = useApp().workspace;
  const [asksToRemove, setAsksToRemove] = useState(false);
  const download = useMutation({
    mutationFn: async () => saveFile(await client.download(attachment.id), attachment.filename),
  });
  const remove = async () => {
    await client.removeContent(attachment.id);
    await chat.log.reload();
    onRemoved();
  };

  return (
    <>
      <div className="file-summary">
        <span className="chip-text">
          {describeFile(attachment)}
          {report && <small>Given to the model: {describeShare(report).toLowerCase()}</small>}
        </span>
        {attachment.rehydratable && (
          <button
            type="button"
            className="button"
            aria-disabled={download.isPending}
            onClick={() => download.mutate()}
          >
            <Download size={16} aria-hidden />
            Download
          </button>
        )}
        {attachment.messageId !== null && attachment.parentId === null && (
          <IconButton icon={Trash2} label="Remove from chat" onClick={() => setAsksToRemove(true)} />
        )}
      </div>
      <Failure error={download.error} />
      {asksToRemove && (
        <Prompt
          label="Remove this file from the chat?"
          action="Remove"
          tone="danger"
          onConfirm={remove}
          onClose={() => setAsksToRemove(false)}
        >
          <p>
            The model can no longer read it, and it is erased unless another chat has it. What was said about
            it stays.
          </p>
        </Prompt>
      )}
    </>
  );
}
