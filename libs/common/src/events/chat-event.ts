interface InChat<Name extends string, Data = unknown> {
  event: Name;
  data: { conversationId: string } & Data;
}

export type AttachmentEventName =
  'attachment.added' | 'attachment.processed' | 'attachment.detached' | 'attachment.removed';

/** What a chat's listeners hear. Events hold ids, never content. */
export type ChatEvent =
  | InChat<
      AttachmentEventName,
      { attachmentId: string; status: 'pending' | 'ready' | 'failed'; version: number }
    >
  | InChat<'attachment.progress', { attachmentId: string; done: number; total: number }>
  | InChat<'attachment.discarded', { attachmentId: string }>
  | InChat<'message.created' | 'messages.removed' | 'turn.ended', { messageId: string }>
  | InChat<'conversation.deleted'>;

/** What travels through Redis. Without an event it only says that the thing with this id has changed. */
export interface Envelope {
  topic: string;
  event?: ChatEvent;
}

export const channelOf = (installationId: string): string => `attache:${installationId}:events`;
