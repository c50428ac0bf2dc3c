import { X } from 'lucide-react';
import { LINK_REFUSED } from '../session/signed-out.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected, useStore } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { NoModelNote } from './no-model-note.tsx';

/** What the user should know before they write. */
export function Notes({ chat }: { chat: Chat }) {
  const { session, me } = useApp();
  const { link } = useStore(session);
  const { problem } = useStore(chat.problems);
  const connection = useSelected(chat, (state) => state.connection);
  const isStale = useSelected(chat.log, (state) => state.isStale);
  const isOver = problem?.kind === 'over';
  const dismiss = (onClick: () => void) => <IconButton icon={X} label="Dismiss" onClick={onClick} />;
  return (
    <div className="notes">
      {problem && (
        <Callout
          tone={isOver ? 'info' : 'danger'}
          role={isOver ? 'status' : 'alert'}
          action={dismiss(() => chat.problems.dismiss())}
        >
          {problem.text}
        </Callout>
      )}
      {link === 'refused' && (
        <Callout tone="warning" role="alert" action={dismiss(() => session.dismissLink())}>
          {LINK_REFUSED} You are still signed in as <bdi>{me.userId}</bdi>.
        </Callout>
      )}
      {(connection === 'reconnecting' || isStale) && (
        <Callout tone="warning" role="status">
          Reconnecting… Keep this page open: your text and files are safe.
        </Callout>
      )}
      {!me.abilities.turns && <NoModelNote />}
    </div>
  );
}
