import { nanoid } from 'nanoid';
import { AttacheError, hasCode } from '../error.ts';
import { dataOf } from '../http.ts';
import { withRetries } from '../retry.ts';
import type { Attachment } from '../types.ts';
import { fetchWithProgress } from './fetch-with-progress.ts';

export interface UploadOptions {
  /** From 0 to 1. It starts over when the upload does. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
  /** Uploads to one chat with the same key give the same attachment. Pass your own to retry by hand. */
  idempotencyKey?: string;
  /** A text file's encoding, where the one detected would be wrong. */
  encoding?: string;
}

interface FileRequest {
  body: never;
  signal: AbortSignal | undefined;
  fetch: (request: Request) => Promise<Response>;
}

export async function sendFile(
  client: { fetch?: typeof fetch },
  file: File,
  { onProgress, signal, idempotencyKey = nanoid(), encoding }: UploadOptions,
  call: (request: FileRequest, idempotencyKey: string) => Promise<{ data?: Attachment }>,
): Promise<Attachment> {
  await requireReadable(file);
  const form = new FormData();
  if (encoding) form.set('encoding', encoding);
  form.set('file', file);
  const send = client.fetch ?? fetch;
  const request: FileRequest = {
    // OpenAPI has no type for a form that holds a file.
    body: form as never,
    signal,
    fetch: (request) =>
      onProgress
        ? fetchWithProgress(request, { form, sizeBytes: file.size, onProgress, send })
        : send(request),
  };
  return withRetries(() => dataOf(call(request, idempotencyKey)).catch(blameConnection), signal);
}

/** The form is made here and is sound. If the server cannot read it, it stalled or broke off on the way. */
function blameConnection(error: unknown): never {
  if (!hasCode(error, 'file_unreadable')) throw error;
  const message = 'The upload broke off. Check your connection and try again.';
  throw new AttacheError('unreachable', message, { cause: error });
}

/** A browser reports a dropped folder, or a file that has changed since it was picked, as a network error. */
async function requireReadable(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch (cause) {
    const message = 'This is a folder, or a file that has changed or moved. Pick the file itself again.';
    throw new AttacheError('file_unreadable', message, { cause });
  }
}
