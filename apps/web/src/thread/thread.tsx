import './thread.css';
import { useMemo, useSyncExternalStore } from 'react';
import type { Chat } from '../state/chat.ts';
import { useStore } from '../state/context.ts';
import { AnswerBody } from './answer-body.tsx';
import { StoredMessage } from './stored-message.tsx';
import { useStickToEnd } from './use-stick-to-end.ts';
import { Welcome } from './welcome.tsx';

export function Thread({ chat }: { chat: Chat }) {
  const { messages, busy, answer } = useStore(chat.transcript);
  const isSending = useSyncExternalStore(chat.subscribe, () => chat.getState().sending !== null);
  const question = messages?.findLast(({ role }) => role === 'user');
  const scroller = useStickToEnd(question?.id);
  const files = useMemo(() => messages?.flatMap(({ attachments }) => attachments) ?? [], [messages]);

  return (
    <div ref={scroller} className="thread" role="region" aria-label="Conversation" tabIndex={0}>
      {messages?.length === 0 && <Welcome />}
      {/* Rendered only with its messages, so that a screen reader announces new ones and not the history. */}
      {messages && (
        <div className="column" role="log">
          {messages.map((message, index) => (
            <StoredMessage
              key={message.id}
              {...{ chat, message, files }}
              busy={busy || isSending}
              question={index === messages.length - 1 ? question : undefined}
            />
          ))}
          {busy && !messages.some(({ id }) => id === answer?.id) && (
            <article className="answer">
              {/* It is announced once, when it is whole. */}
              <div aria-live="off">{answer && <AnswerBody answer={answer} files={files} />}</div>
              <div className="typing" role="img" aria-label="Answering">
                <i />
                <i />
                <i />
              </div>
            </article>
          )}
        </div>
      )}
    </div>
  );
}
