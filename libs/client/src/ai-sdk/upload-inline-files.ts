import type { FileUIPart, UIMessage } from 'ai';
import type { AttacheClient } from '../client.ts';
import { AttacheError, hasCode } from '../error.ts';
import { explainFailure } from '../failures.ts';
import { toFilePart } from '../file-parts.ts';
import type { Attachment } from '../types.ts';

type Part = UIMessage['parts'][number];

/** The refusals that are about one file, and not about the server or the user. */
const FILE_REFUSALS = [
  'empty_file',
  'file_unreadable',
  'too_large',
  'unsupported_type',
  'unsupported_encoding',
  'no_vision_model',
  'unreadable',
  'too_many',
  'quota_exceeded',
] as const;

const isInline = (part: Part): part is FileUIPart => part.type === 'file' && part.url.startsWith('data:');

/**
 * Uploads the files that `useChat` has put into user messages as data URLs, unless the chat has them already, and
 * gives the messages with references in their place. A bad file in the last of these messages throws. In an earlier
 * one it becomes a reference to nothing, which the model is told of, so that the chat can go on.
 */
export async function uploadInlineFiles(
  client: AttacheClient,
  conversationId: string,
  messages: UIMessage[],
): Promise<UIMessage[]> {
  const current = messages.findLast(({ role }) => role === 'user');
  let known: Promise<Attachment[]> | undefined;

  async function referenceTo(part: FileUIPart): Promise<FileUIPart> {
    const file = new File([await (await fetch(part.url)).blob()], part.filename ?? 'file');
    const idempotencyKey = await fingerprintOf(file);
    const earlier = (await (known ??= client.listResources(conversationId))).find(
      (attachment) => attachment.idempotencyKey === idempotencyKey,
    );
    const uploaded = earlier ?? (await client.upload(conversationId, file, { idempotencyKey }));
    const attachment = uploaded.status === 'pending' ? await client.waitUntilSettled(uploaded.id) : uploaded;
    if (attachment.status !== 'failed') return toFilePart(attachment);
    // Nobody sees the unsent files of such a chat, so nobody else would discard it.
    await client.discardAttachment(attachment.id);
    throw new AttacheError('unreadable', explainFailure(attachment).sentence);
  }

  function replace(part: Part, message: UIMessage): Part | Promise<Part> {
    if (message.role !== 'user' || !isInline(part)) return part;
    const filename = part.filename ?? 'file';
    return referenceTo(part).catch((error: unknown) => {
      if (!(error instanceof AttacheError) || !hasCode(error, ...FILE_REFUSALS)) throw error;
      if (message !== current) return toFilePart({ id: 'refused', filename });
      throw new AttacheError(error.code, `${filename}: ${error.message}`, { limit: error.limit });
    });
  }

  const replaced: UIMessage[] = [];
  for (const message of messages)
    replaced.push({
      ...message,
      parts: await Promise.all(message.parts.map(async (part) => replace(part, message))),
    });
  return replaced;
}

/** The same for the same name and bytes, in every request. */
async function fingerprintOf(file: File): Promise<string> {
  const bytes = await new Blob([JSON.stringify(file.name), file]).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
