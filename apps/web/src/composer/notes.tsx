import { X } from 'lucide-react';
import type { Chat } from '../state/chat.ts';
import { useApp, useStore } from '../state/context.ts';
import { Callout } from '../ui/callout.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { NoModelNote } from './no-model-note.tsx';

/** What the user should know before they write. */
export function Notes({ chat }: { chat: Chat }) {
  const { workspace, me } = useApp();
  const { problem } = useStore(workspace);
  const { connection } = useStore(chat);
  const dismiss = <IconButton icon={X} label="Dismiss" onClick={() => workspace.dismissProblem()} />;
  return (
    <>
      {!me.abilities.turns && <NoModelNote />}
      {connection === 'reconnecting' && (
        <Callout tone="warning" role="status">
          Reconnecting… Keep this page open: your text and files are safe.
        </Callout>
      )}
      {problem && (
        <Callout tone="danger" role="alert" action={dismiss}>
          {problem}
        </Callout>
      )}
    </>
  );
}
