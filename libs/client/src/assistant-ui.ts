import type { AttachmentAdapter, CompleteAttachment, PendingAttachment } from '@assistant-ui/react';
import { toFilePart } from './file-parts.ts';
import { isUnsettled, type TrayItem } from './live/tray-item.ts';
import type { Tray } from './live/tray.ts';

/** Puts assistant-ui's attachments in a chat's tray. A message then carries each file as `toFilePart` gives it. */
export class AttacheAttachmentAdapter implements AttachmentAdapter {
  /** The server tells a file's type by its content. */
  readonly accept = '*';

  constructor(private readonly tray: Tray) {}

  async *add({ file }: { file: File }): AsyncGenerator<PendingAttachment, void> {
    const key = this.tray.add(file);
    const type = file.type.startsWith('image/') ? 'image' : 'document';
    for (;;) {
      const seen = this.tray.getState();
      const item = this.itemOf(key);
      if (!item) return;
      yield { id: key, type, name: item.filename, contentType: file.type, file, status: statusOf(item) };
      if (!isUnsettled(item)) return;
      await this.tray.until((state) => state !== seen);
    }
  }

  remove({ id }: { id: string }): Promise<void> {
    return this.tray.remove(id);
  }

  /** Waits for a file that is not ready yet. */
  async send(attachment: PendingAttachment): Promise<CompleteAttachment> {
    await this.tray.until(
      ({ items }) => !items.some((item) => item.key === attachment.id && isUnsettled(item)),
    );
    const { row, failure } = this.itemOf(attachment.id) ?? {};
    if (failure) throw new Error(failure.sentence);
    if (!row) throw new Error('This file has been sent or discarded elsewhere. Attach it again.');
    const { url, mediaType, filename } = toFilePart(row);
    return {
      ...attachment,
      status: { type: 'complete' },
      content: [{ type: 'file', data: url, mimeType: mediaType, filename, sourceType: 'id' }],
    };
  }

  private itemOf(key: string): TrayItem | undefined {
    return this.tray.getState().items.find((item) => item.key === key);
  }
}

function statusOf({ state, progress = 0, failure }: TrayItem): PendingAttachment['status'] {
  if (state === 'ready') return { type: 'requires-action', reason: 'composer-send' };
  if (state === 'failed') return { type: 'incomplete', reason: 'error', message: failure?.sentence };
  return { type: 'running', reason: 'uploading', progress: state === 'uploading' ? progress : 1 };
}
