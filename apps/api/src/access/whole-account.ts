import { Problem, type Reach } from '#common';

/** A token for some chats only cannot make another: it could not reach it, and would fill the owner's account. */
export function requireWholeAccount({ conversationIds }: Reach): void {
  if (conversationIds !== null)
    throw new Problem('forbidden', {
      detail: 'This session is for certain chats only, and cannot start another.',
    });
}
