import './composer.css';
import { useRef } from 'react';
import { BudgetRow } from '../preview/budget-row.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp, useStore } from '../state/context.ts';
import { AttachButton } from './attach-button.tsx';
import { DraftBox } from './draft-box.tsx';
import { FileChip } from './file-chip.tsx';
import { SendButton } from './send-button.tsx';

export function Composer({ chat }: { chat: Chat }) {
  const { workspace, me } = useApp();
  const { id, draft, files, sending } = useStore(chat);
  const { busy } = useStore(chat.transcript);
  const box = useRef<HTMLTextAreaElement>(null);
  const hasContent = draft.trim() !== '' || files.some(({ state }) => state !== 'failed');
  const canSend = me.abilities.turns && hasContent && !busy && sending === null;
  const ready = files.flatMap(({ state, row }) => (state === 'ready' && row ? row : []));

  /** The button that was used is about to go, and the focus must not go with it. */
  const act = (action: Promise<unknown>) => {
    workspace.attempt(action);
    if (matchMedia('(hover: hover)').matches) box.current?.focus();
  };
  const attach = (picked: File[]) => act(chat.attach(picked));
  const send = () => {
    if (canSend) act(chat.send());
  };

  return (
    <div className="composer">
      {files.length > 0 && (
        <ul className="plain-list tray" aria-label="Attached files">
          {files.map((item) => (
            <FileChip
              key={item.key}
              item={item}
              onRetry={() => act(chat.retryFile(item.key))}
              onRemove={() => act(chat.removeFile(item.key))}
            />
          ))}
        </ul>
      )}
      {id !== null && ready.length > 0 && <BudgetRow chatId={id} rows={ready} draft={draft} />}
      <DraftBox
        ref={box}
        value={draft}
        placeholder={files.length > 0 ? 'Ask about these files' : 'Ask anything, or attach a file'}
        onChange={(text) => chat.setDraft(text)}
        onSend={send}
        onFiles={attach}
      />
      <div className="composer-bar">
        <AttachButton onFiles={attach} />
        <SendButton
          {...{ busy, canSend }}
          isWaiting={sending === 'waiting' && ready.length < files.length}
          onSend={send}
          onStop={() => act(chat.stopTurn())}
          onStopWaiting={() => chat.stopWaiting()}
        />
      </div>
    </div>
  );
}
