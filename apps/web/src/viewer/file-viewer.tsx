import './viewer.css';
import { ArrowLeft } from 'lucide-react';
import { explainFailure } from '#client';
import { FileName } from '../files/file-name.tsx';
import { FileNotes } from '../files/file-notes.tsx';
import type { Chat } from '../state/chat.ts';
import { Callout } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { useChatFiles, type FileView } from './chat-files.ts';
import { FileContent } from './file-content.tsx';
import { FileSummary } from './file-summary.tsx';
import { MemberList } from './member-list.tsx';

export function FileViewer({ chat, view, onClose }: { chat: Chat; view: FileView; onClose: () => void }) {
  const { files, open } = useChatFiles();
  const listed = files.find(({ id }) => id === view.attachment.id);
  const attachment = listed && listed.version > view.attachment.version ? listed : view.attachment;
  const container = files.find(({ id }) => id === attachment.parentId);

  return (
    <Sheet label={attachment.filename} title={<FileName name={attachment.filename} />} onClose={onClose}>
      {container && (
        <button type="button" className="link container-link" onClick={() => open({ attachment: container })}>
          <ArrowLeft size={15} aria-hidden />
          In <FileName name={container.filename} />
        </button>
      )}
      {attachment.removed ? (
        <Callout tone="info">This file was removed from the chat. The model can no longer read it.</Callout>
      ) : (
        <div key={attachment.id} className="viewer">
          <FileSummary chat={chat} attachment={attachment} report={view.report} onRemoved={onClose} />
          <FileNotes attachment={attachment} report={view.report} />
          <MemberList container={attachment} />
          {attachment.status === 'failed' && (
            <Callout tone="danger">{explainFailure(attachment).sentence}</Callout>
          )}
          {attachment.status === 'pending' && <Callout tone="info">This file is still being read.</Callout>}
          {attachment.status === 'ready' && (
            <FileContent attachment={attachment} page={view.page} quote={view.quote} />
          )}
        </div>
      )}
    </Sheet>
  );
}
