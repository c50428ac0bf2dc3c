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
  const listed = files.find(({ id }) => id === view.row.id);
  const row = listed && listed.version > view.row.version ? listed : view.row;
  const container = files.find(({ id }) => id === row.parentId);

  return (
    <Sheet label={row.filename} title={<FileName name={row.filename} />} onClose={onClose}>
      {container && (
        <button type="button" className="link container-link" onClick={() => open({ row: container })}>
          <ArrowLeft size={15} aria-hidden />
          In <FileName name={container.filename} />
        </button>
      )}
      {row.removed ? (
        <Callout tone="info">This file was removed from the chat. The model can no longer read it.</Callout>
      ) : (
        <div key={row.id} className="viewer">
          <FileSummary chat={chat} row={row} report={view.report} onRemoved={onClose} />
          <FileNotes row={row} report={view.report} />
          <MemberList container={row} />
          {row.status === 'failed' && <Callout tone="danger">{explainFailure(row).sentence}</Callout>}
          {row.status === 'pending' && <Callout tone="info">This file is still being read.</Callout>}
          {row.status === 'ready' && <FileContent row={row} page={view.page} quote={view.quote} />}
        </div>
      )}
    </Sheet>
  );
}
