import { Pencil, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import type { Message } from '#client';
import { SentFile } from '../files/sent-file.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp } from '../state/context.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { MessageEditor } from './message-editor.tsx';

interface Props {
  chat: Chat;
  message: Message;
  canAsk: boolean;
  /** For a message that was stopped before any answer. */
  onAskAgain: (() => void) | undefined;
}

export function UserMessage({ chat, message, canAsk, onAskAgain }: Props) {
  const { workspace } = useApp();
  const [editor, setEditor] = useState<'unused' | 'open' | 'closed'>('unused');
  const isEditing = editor === 'open';
  const { text, attachments, report } = message;
  if (!text && attachments.length === 0) return null;

  return (
    <article className="question">
      <h2 className="visually-hidden">You</h2>
      {attachments.length > 0 && (
        <ul className="plain-list sent-files">
          {attachments.map((row) => (
            <SentFile
              key={row.id}
              row={row}
              report={report?.find((entry) => entry.resourceId === row.resourceId)}
            />
          ))}
        </ul>
      )}
      {isEditing ? (
        <MessageEditor
          message={message}
          canAsk={canAsk}
          onSave={(edited) => workspace.attempt(chat.resend(message, edited))}
          onClose={() => setEditor('closed')}
        />
      ) : (
        text && (
          <p className="bubble" dir="auto">
            {text}
          </p>
        )
      )}
      <div className="actions">
        {onAskAgain && <IconButton icon={RefreshCw} label="Regenerate" onClick={onAskAgain} />}
        {!isEditing && (
          <IconButton
            icon={Pencil}
            label="Edit"
            disabled={!canAsk}
            autoFocus={editor === 'closed'}
            onClick={() => setEditor('open')}
          />
        )}
      </div>
    </article>
  );
}
