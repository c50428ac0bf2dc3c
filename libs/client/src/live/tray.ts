import { nanoid } from 'nanoid';
import pLimit from 'p-limit';
import { AttacheError, hasCode } from '../error.ts';
import { Store } from '../store.ts';
import type { Attachment } from '../types.ts';
import type { ChatWatch } from './chat-watch.ts';
import { explainRefusal, itemOfRow, itemOfUpload, type TrayItem, type Upload } from './tray-item.ts';

/** A browser has six connections to a server, and the rest of the page needs some. */
const UPLOADS_AT_ONCE = 3;

export interface TrayOptions {
  /** The limit of `getMe`. With it a larger file is refused at once, instead of after its upload. */
  maxAttachmentMb?: () => number;
}

/** The files of a chat's next message: uploads from here, and unsent rows from anywhere. */
export class Tray extends Store<{ items: TrayItem[] }> {
  private readonly uploads = new Map<string, Upload>();
  private readonly keysOfRows = new Map<string, string>();
  private readonly inTurn = pLimit(UPLOADS_AT_ONCE);

  constructor(
    private readonly watch: ChatWatch,
    private readonly options: TrayOptions = {},
  ) {
    super({ items: [] });
    watch.subscribe(() => this.publish());
    this.publish();
  }

  /** Starts the upload, and gives the key of its item. */
  add(file: File): string {
    const key = nanoid();
    void this.upload(key, file);
    return key;
  }

  /** Uploads or processes the file again. */
  async retry(key: string): Promise<void> {
    const upload = this.uploads.get(key);
    const row = this.rowOf(key);
    if (upload?.failure) await this.upload(key, upload.file);
    else if (row) this.watch.accept(await this.watch.client.reprocessAttachment(row.id));
  }

  /** Cancels the upload, or discards the row. */
  async remove(key: string): Promise<void> {
    const upload = this.uploads.get(key);
    const row = this.rowOf(key);
    if (row) return this.discard(row);
    // Once every byte has left, the server may keep the file. Its answer is needed to discard it.
    if (upload && upload.progress < 1) upload.cancel.abort();
    this.uploads.delete(key);
    this.publish();
  }

  private async upload(key: string, file: File): Promise<void> {
    const upload: Upload = { key, file, progress: 0, cancel: new AbortController() };
    this.uploads.set(key, upload);
    this.publish();
    try {
      this.requireSizeWithinLimit(file);
      const row = await this.inTurn(() => this.send(upload));
      if (this.uploads.delete(key)) {
        this.keysOfRows.set(row.id, key);
        this.watch.accept(row);
      } else await this.discard(row);
    } catch (error) {
      upload.failure = explainRefusal(error);
      this.publish();
    }
  }

  private send(upload: Upload): Promise<Attachment> {
    return this.watch.client.upload(this.watch.conversationId, upload.file, {
      idempotencyKey: upload.key,
      signal: upload.cancel.signal,
      onProgress: (progress) => {
        upload.progress = progress;
        this.publish();
      },
    });
  }

  private requireSizeWithinLimit(file: File): void {
    const maxAttachmentMb = this.options.maxAttachmentMb?.() ?? Infinity;
    if (file.size <= maxAttachmentMb * 2 ** 20) return;
    throw new AttacheError('too_large', `This file is over ${maxAttachmentMb} MB. Attach a smaller one.`);
  }

  private async discard({ id }: Attachment): Promise<void> {
    await this.watch.client.discardAttachment(id).catch((error: unknown) => {
      if (!hasCode(error, 'not_found')) throw error;
    });
    this.watch.forget(id);
  }

  private rowOf(key: string): Attachment | undefined {
    return this.getState().items.find((item) => item.key === key)?.row;
  }

  private publish(): void {
    const { rows, progress } = this.watch.getState();
    const places = new Map(this.getState().items.map(({ key }, place) => [key, place]));
    const placeOf = ({ key }: TrayItem) => places.get(key) ?? places.size;
    const items = [
      ...rows
        .filter((row) => places.has(row.id) || !this.mayBeAnswerToUpload(row))
        .map((row) => itemOfRow(this.keysOfRows.get(row.id) ?? row.id, row, progress[row.id])),
      ...[...this.uploads.values()].map(itemOfUpload),
    ];
    this.update({ items: items.sort((a, b) => placeOf(a) - placeOf(b)) });
  }

  /** A row's event can overtake its upload's answer. Holding the row back keeps the file from showing twice. */
  private mayBeAnswerToUpload(row: Attachment): boolean {
    return (
      !this.keysOfRows.has(row.id) &&
      [...this.uploads.values()].some(({ file, failure }) => !failure && file.size === row.sizeBytes)
    );
  }
}
