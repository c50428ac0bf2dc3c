import './composer.css';
import { useRef } from 'react';
import { isUnsettled } from '#client';
import { BudgetRow } from '../preview/budget-row.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected, useStore } from '../state/context.ts';
import { readyFiles } from '../state/ready-files.ts';
import { AttachButton } from './attach-button.tsx';
import { DraftBox } from './draft-box.tsx';
import { FileChip } from './file-chip.tsx';
import { ReuseButton } from './reuse-button.tsx';
import { SendButton } from './send-button.tsx';
import { TrayList } from './tray-list.tsx';
import { usePaste } from './use-paste.ts';

export function Composer({ chat }: { chat: Chat }) {
  const { me } = useApp();
  const { id, draft, files, sending } = useStore(chat);
  const busy = useSelected(chat.log, (state) => state.busy);
  const box = useRef<HTMLTextAreaElement>(null);
  const hasContent = draft.trim() !== '' || files.some(({ state }) => state !== 'failed');
  const canSend = me.abilities.turns && hasContent && !busy && sending === null;
  const ready = readyFiles(files);

  /** The button that was used is about to go, and the focus must not go with it. */
  const act = (action: Promise<unknown>) => {
    chat.problems.attempt(action);
    if (matchMedia('(hover: hover)').matches) box.current?.focus();
  };
  const attach = (picked: File[]) => act(chat.attach(picked));
  const send = () => {
    if (canSend) act(chat.send());
  };
  usePaste(attach, (text) => {
    chat.setDraft(draft + text);
    box.current?.focus();
  });

  return (
    <div className="composer">
      {files.length > 0 && (
        <TrayList count={files.length}>
          {files.map((item) => (
            <FileChip
              key={item.key}
              item={item}
              onRetry={() => act(chat.tray.retry(item.key))}
              onRemove={() => act(chat.removeFile(item.key))}
            />
          ))}
        </TrayList>
      )}
      {id !== null && ready.length > 0 && (
        <BudgetRow chatId={id} attachments={ready} draft={draft} onDraft={(text) => chat.setDraft(text)} />
      )}
      <DraftBox
        ref={box}
        value={draft}
        placeholder={files.length > 0 ? 'Ask about these files' : 'Ask anything, or attach a file'}
        onChange={(text) => chat.setDraft(text)}
        onSend={send}
      />
      <div className="composer-bar">
        <AttachButton onFiles={attach} />
        <ReuseButton chat={chat} />
        <SendButton
          {...{ busy, canSend }}
          isWaiting={sending === 'waiting' && files.some(isUnsettled)}
          onSend={send}
          onStop={() => act(chat.stopTurn())}
          onStopWaiting={() => chat.stopWaiting()}
        />
      </div>
    </div>
  );
}
