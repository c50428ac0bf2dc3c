import { GitFork, RefreshCw } from 'lucide-react';
import { memo } from 'react';
import type { Message } from '#client';
import type { Chat } from '../state/chat.ts';
import { useApp } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { AnswerBody } from './answer-body.tsx';
import { withoutCitationAddresses } from './markdown-source.ts';
import { UserMessage } from './user-message.tsx';

interface Props {
  chat: Chat;
  message: Message;
  busy: boolean;
  /** For the chat's last message and its last answer: the user's message that can be answered again. */
  question: Message | undefined;
}

export const StoredMessage = memo(function StoredMessage({ chat, message, busy, question }: Props) {
  const { workspace, me } = useApp();
  const canAsk = me.abilities.turns && !busy;
  const askAgain = canAsk && question && (() => chat.problems.attempt(chat.resend(question, question.text)));

  if (message.role === 'user')
    return <UserMessage {...{ chat, message, canAsk }} onAskAgain={askAgain || undefined} />;

  if (message.role === 'notice') {
    // After the other notices, the user has something to change first.
    const mayPass = message.code === 'model_error' || message.code === 'interrupted';
    const retry = mayPass && askAgain && (
      <button type="button" className="button quiet" onClick={askAgain}>
        <RefreshCw size={15} aria-hidden />
        Try again
      </button>
    );
    return (
      <Callout tone="warning" action={retry}>
        {message.text}
      </Callout>
    );
  }

  const fork = () => chat.problems.attempt(workspace.fork(chat, message.id));
  return (
    <article className="answer">
      <h2 className="visually-hidden">Assistant</h2>
      <AnswerBody answer={message} />
      {message.stopped && <p className="hint">You stopped this answer.</p>}
      <div className="actions">
        <CopyButton label="Copy answer" getText={() => withoutCitationAddresses(message.text)} />
        {askAgain && <IconButton icon={RefreshCw} label="Regenerate" onClick={askAgain} />}
        <IconButton icon={GitFork} label="Fork from here" onClick={fork} />
      </div>
    </article>
  );
});
