import type { Message } from '#client';
import type { Chat } from '../state/chat.ts';
import { useSelected } from '../state/context.ts';
import { wereFilesReturned } from '../state/ready-files.ts';

interface Props {
  chat: Chat;
  message: Message;
  text: string;
  canAsk: boolean;
  onClose: () => void;
}

/** The wording is kept by the chat, and the editor stays open until the server has accepted it. */
export function MessageEditor({ chat, message, text, canAsk, onClose }: Props) {
  const messages = useSelected(chat.log, (state) => state.messages);
  const hasTray = useSelected(chat, ({ files }) => files.length > 0);
  const takesTray = hasTray && wereFilesReturned(messages ?? [], message);
  const isEmpty = !text.trim() && message.attachments.length === 0 && !takesTray;
  return (
    <form
      className="editor"
      onSubmit={(event) => {
        event.preventDefault();
        chat.problems.attempt(chat.resend(message, text));
      }}
    >
      <textarea
        className="field"
        aria-label="New wording"
        dir="auto"
        autoFocus
        value={text}
        onChange={({ target }) => chat.setEdit({ messageId: message.id, text: target.value })}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onKeyDown={({ key }) => {
          if (key === 'Escape') onClose();
        }}
      />
      <small>
        This replaces all that follows.{' '}
        {takesTray ? 'The files attached below go with it.' : 'Files sent later come back, unsent.'}
      </small>
      <div className="button-row">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={!canAsk || isEmpty}>
          Ask again
        </button>
      </div>
    </form>
  );
}
