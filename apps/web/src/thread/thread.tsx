import './thread.css';
import type { Message } from '#client';
import type { Chat } from '../state/chat.ts';
import { useSelected, useStore } from '../state/context.ts';
import { AnswerBody } from './answer-body.tsx';
import { StoredMessage } from './stored-message.tsx';
import { useStickToEnd } from './use-stick-to-end.ts';
import { Welcome } from './welcome.tsx';

export function Thread({ chat }: { chat: Chat }) {
  const { messages, busy, answer } = useStore(chat.log);
  const isSending = useSelected(chat, ({ sending }) => sending !== null);
  const question = messages?.findLast(({ role }) => role === 'user');
  // Notices can follow the last answer, which can still be regenerated.
  const lastSaid = messages?.findLast(({ role }) => role !== 'notice');
  const isLast = (message: Message) =>
    message === messages?.at(-1) || (message === lastSaid && message.role === 'assistant');
  const scroller = useStickToEnd(question?.id);

  return (
    <div ref={scroller} className="thread" role="region" aria-label="Conversation" tabIndex={0}>
      {messages?.length === 0 && <Welcome />}
      {/* Rendered only with its messages, so that a screen reader announces new ones and not the history. */}
      {messages && (
        <div className="column" role="log">
          {messages.map((message) => (
            <StoredMessage
              key={message.id}
              {...{ chat, message }}
              busy={busy || isSending}
              question={isLast(message) ? question : undefined}
            />
          ))}
          {busy && !messages.some(({ id }) => id === answer?.id) && (
            <article className="answer">
              {/* It is announced once, when it is whole. */}
              <div aria-live="off">{answer && <AnswerBody answer={answer} />}</div>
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
