import { toFilePart } from '../file-parts.ts';
import type { AttacheUIMessage } from '../turn-stream.ts';
import type { Message } from '../types.ts';

/** A chat's stored messages, as `useChat` takes them. A notice is an assistant's `data-notice` part. */
export function toUIMessages(messages: Message[]): AttacheUIMessage[] {
  return messages.map(({ id, role, text, code, attachments, stopped, usage }) => {
    if (role === 'notice' && code) {
      return { id, role: 'assistant', parts: [{ type: 'data-notice', data: { messageId: id, code, text } }] };
    }
    const parts = [...attachments.map(toFilePart), ...(text ? [{ type: 'text' as const, text }] : [])];
    return role === 'user'
      ? { id, role, parts }
      : { id, role: 'assistant', parts, metadata: { stopped, usage } };
  });
}
