import { Pencil, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import type { Message } from '#client';
import { FileButton } from '../files/file-button.tsx';
import type { Chat } from '../state/chat.ts';
import { useSelected } from '../state/context.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { useChatFiles } from '../viewer/chat-files.ts';
import { MessageEditor } from './message-editor.tsx';

interface Props {
  chat: Chat;
  message: Message;
  canAsk: boolean;
  /** For a message that was stopped before any answer. */
  onAskAgain: (() => void) | undefined;
}

export function UserMessage({ chat, message, canAsk, onAskAgain }: Props) {
  const { open } = useChatFiles();
  const { id, text, attachments, report: reports } = message;
  const wording = useSelected(chat, ({ edit }) => (edit?.messageId === id ? edit.text : null));
  // Opening a second editor would drop the first one's wording.
  const isAnyEdited = useSelected(chat, ({ edit }) => edit !== null);
  const [wasCancelled, setCancelled] = useState(false);
  if (!text && attachments.length === 0) return null;

  const cancel = () => {
    chat.setEdit(null);
    setCancelled(true);
  };
  return (
    <article className="question">
      <h2 className="visually-hidden">You</h2>
      {attachments.length > 0 && (
        <ul className="plain-list sent-files">
          {attachments.map((attachment) => {
            const report = reports?.find((entry) => entry.resourceId === attachment.resourceId);
            return (
              <li key={attachment.id}>
                <FileButton
                  attachment={attachment}
                  report={report}
                  onClick={() => open({ attachment, report })}
                />
              </li>
            );
          })}
        </ul>
      )}
      {wording !== null ? (
        <MessageEditor {...{ chat, message, canAsk }} text={wording} onClose={cancel} />
      ) : (
        text && (
          <p className="bubble" dir="auto">
            {text}
          </p>
        )
      )}
      <div className="actions">
        {onAskAgain && <IconButton icon={RefreshCw} label="Regenerate" onClick={onAskAgain} />}
        {wording === null && (
          <IconButton
            icon={Pencil}
            label="Edit"
            disabled={!canAsk || isAnyEdited}
            autoFocus={wasCancelled}
            onClick={() => chat.setEdit({ messageId: id, text })}
          />
        )}
      </div>
    </article>
  );
}
