import { nanoid } from 'nanoid';
import pLimit, { type LimitFunction } from 'p-limit';
import type { AttacheClient } from '../client.ts';
import { AttacheError } from '../error.ts';
import { withRetries } from '../retry.ts';
import { Store } from '../store.ts';
import type { ChatWatch } from './chat-watch.ts';
import { Discards } from './discards.ts';
import {
  explainRefusal,
  itemOfAttachment,
  itemOfUpload,
  keyOf,
  type TrayItem,
  type Upload,
} from './tray-item.ts';

/** A browser has six connections to a server, and the rest of the page needs some. All of a client's trays share these. */
const UPLOADS_AT_ONCE = 3;
const uploadQueues = new WeakMap<AttacheClient, LimitFunction>();

function uploadQueueOf(client: AttacheClient): LimitFunction {
  const queue = uploadQueues.get(client) ?? pLimit(UPLOADS_AT_ONCE);
  uploadQueues.set(client, queue);
  return queue;
}

/** What a tray knows and the server does not. It is plain JSON, and holds no names. */
export interface TrayMemory {
  order: string[];
  removed: string[];
}

export interface TrayOptions {
  /** The limit of `getMe`. With it a larger file is refused at once, instead of after its upload. */
  maxAttachmentMb?: () => number;
  /** The `memory` of this chat's tray before a reload. Files then keep their order, and removed ones stay removed. */
  memory?: TrayMemory;
}

/** The files of a chat's next message: uploads from here, and unsent attachments from anywhere. */
export class Tray extends Store<{ items: TrayItem[] }> {
  private readonly uploads = new Map<string, Upload>();
  /** The key of every item so far, in the order in which they were added. */
  private readonly order: Set<string>;
  private readonly discards: Discards;
  private watch: ChatWatch | undefined;
  private connecting: Promise<ChatWatch> | undefined;
  private runningUploads = 0;

  /** For a chat that does not exist yet, pass a function that creates it. It is called for the first file. */
  constructor(
    private readonly source: ChatWatch | (() => Promise<ChatWatch>),
    private readonly options: TrayOptions = {},
  ) {
    super({ items: [] });
    this.order = new Set(options.memory?.order);
    this.discards = new Discards(new Set(options.memory?.removed), () => this.refresh());
    if (typeof source !== 'function') this.follow(source);
  }

  get memory(): TrayMemory {
    return { order: [...this.order], removed: [...this.discards.removed] };
  }

  /** Whether the server has yet to hear of a file that was added or removed here. */
  get isAhead(): boolean {
    const { rows: attachments = [], connection } = this.watch?.getState() ?? {};
    const mayHaveMissedAttachment = connection === 'reconnecting' && this.discards.removed.size > 0;
    return (
      this.runningUploads > 0 ||
      mayHaveMissedAttachment ||
      attachments.some((attachment) => this.discards.includes(attachment))
    );
  }

  /** Gives the chat's watch, and creates the chat first if need be. */
  async connect(): Promise<ChatWatch> {
    const { source } = this;
    if (typeof source !== 'function') return source;
    return (this.connecting ??= source().then(
      (watch) => this.follow(watch),
      (error: unknown) => {
        this.connecting = undefined;
        throw error;
      },
    ));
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
    const attachment = this.itemOf(key)?.row;
    if (upload?.failure) await this.upload(key, upload.file);
    else if (attachment) this.watch?.accept(await this.watch.client.reprocessAttachment(attachment.id));
  }

  /** The item leaves at once. Whatever the server has of the file is discarded as soon as it can be reached. */
  async remove(key: string): Promise<void> {
    const item = this.itemOf(key);
    if (!item) return;
    this.discards.removed.add(item.row?.id ?? key);
    const upload = this.uploads.get(key);
    // Once every byte has left, the server may keep the file, and its answer is the surest way to learn that.
    if (upload && upload.progress < 1) upload.cancel.abort();
    this.uploads.delete(key);
    this.publish();
    if (this.watch) await this.discards.carryOut(this.watch);
  }

  private follow(watch: ChatWatch): ChatWatch {
    this.watch = watch;
    watch.subscribe(() => this.refresh());
    this.refresh();
    return watch;
  }

  private async upload(key: string, file: File): Promise<void> {
    const upload: Upload = { key, file, progress: 0, cancel: new AbortController() };
    this.uploads.set(key, upload);
    this.runningUploads++;
    this.publish();
    try {
      this.requireSizeWithinLimit(file);
      await this.send(upload);
      this.uploads.delete(key);
    } catch (error) {
      upload.failure = explainRefusal(error);
    }
    this.runningUploads--;
    this.publish();
  }

  private async send(upload: Upload): Promise<void> {
    const { signal } = upload.cancel;
    const watch = await withRetries(() => this.connect(), signal);
    const onProgress = (progress: number) => {
      upload.progress = progress;
      this.publish();
    };
    const options = { idempotencyKey: upload.key, signal, onProgress };
    const queue = uploadQueueOf(watch.client);
    watch.accept(await queue(() => watch.client.upload(watch.conversationId, upload.file, options)));
  }

  private requireSizeWithinLimit(file: File): void {
    const maxAttachmentMb = this.options.maxAttachmentMb?.() ?? Infinity;
    if (file.size <= maxAttachmentMb * 2 ** 20) return;
    throw new AttacheError('too_large', `This file is over ${maxAttachmentMb} MB. Attach a smaller one.`);
  }

  private itemOf(key: string): TrayItem | undefined {
    return this.getState().items.find((item) => item.key === key);
  }

  private refresh(): void {
    this.publish();
    // A file that the server refuses to discard returns to the tray, which tells the user.
    if (this.watch) this.discards.carryOut(this.watch).catch(() => undefined);
  }

  private publish(): void {
    const { rows: attachments = [], progress = {} } = this.watch?.getState() ?? {};
    const items = new Map<string, TrayItem>();
    for (const attachment of attachments.filter((candidate) => !this.discards.includes(candidate))) {
      const key = keyOf(attachment);
      // The upload did arrive, and only its answer was lost.
      if (this.uploads.get(key)?.failure) this.uploads.delete(key);
      items.set(key, itemOfAttachment(attachment, progress[attachment.id]));
    }
    for (const [key, upload] of this.uploads) items.set(key, itemOfUpload(upload));
    for (const key of items.keys()) this.order.add(key);
    this.update({ items: [...this.order].flatMap((key) => items.get(key) ?? []) });
  }
}
