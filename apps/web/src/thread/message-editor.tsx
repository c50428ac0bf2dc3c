import { useState } from 'react';
import type { Message } from '#client';

interface Props {
  message: Message;
  canAsk: boolean;
  onSave: (text: string) => void;
  onClose: () => void;
}

export function MessageEditor({ message, canAsk, onSave, onClose }: Props) {
  const [text, setText] = useState(message.text);
  return (
    <form
      className="editor"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(text);
        onClose();
      }}
    >
      <textarea
        className="field"
        aria-label="New wording"
        dir="auto"
        autoFocus
        value={text}
        onChange={({ target }) => setText(target.value)}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onKeyDown={({ key }) => {
          if (key === 'Escape') onClose();
        }}
      />
      <small>This replaces all that follows. Files sent later come back, unsent.</small>
      <div className="button-row">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button
          className="button primary"
          disabled={!canAsk || (!text.trim() && message.attachments.length === 0)}
        >
          Ask again
        </button>
      </div>
    </form>
  );
}
