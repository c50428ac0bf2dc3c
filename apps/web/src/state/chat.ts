import {
  ChatWatch,
  isUnsettled,
  Store,
  Tray,
  type AttacheClient,
  type Me,
  type Message,
  type SocketEvent,
  type TrayItem,
  type WatchState,
} from '#client';
import { Transcript } from './transcript.ts';

/** What a chat needs of the page around it. */
export interface Surroundings {
  client: AttacheClient;
  me: () => Me;
  onCreated: (chat: Chat, id: string) => void;
  onSent: (id: string, text: string, files: TrayItem[]) => void;
  onEnded: (chat: Chat, reason: WatchState['endedBy']) => void;
}

interface ChatState {
  /** Null until a new chat's first file or message. */
  id: string | null;
  draft: string;
  files: TrayItem[];
  connection: WatchState['connection'];
  /** Send has been pressed, and the message waits for its files or is on its way. */
  sending: 'waiting' | 'posting' | null;
}

interface Link {
  id: string;
  watch: ChatWatch;
  tray: Tray;
}

const RELOADS: SocketEvent['event'][] = ['subscribed', 'message.created', 'messages.removed', 'turn.ended'];
let chatsOpened = 0;

/** An open chat and its next message. It lives outside React, so uploads go on while another chat is shown. */
export class Chat extends Store<ChatState> {
  readonly key = ++chatsOpened;
  readonly transcript: Transcript;
  private link: Link | undefined;
  private creation: Promise<Link> | undefined;

  constructor(
    private readonly around: Surroundings,
    id: string | null,
  ) {
    super({ id, draft: '', files: [], connection: 'connecting', sending: null });
    this.transcript = new Transcript(around.client, id === null);
    this.update({ draft: sessionStorage.getItem(this.draftKey) ?? '' });
    if (id !== null) this.connect(id);
  }

  /** Whether closing it would lose something that only this tab has. */
  get hasWork(): boolean {
    const { files, sending } = this.getState();
    return sending !== null || files.some(({ state }) => state === 'uploading');
  }

  setDraft(draft: string): void {
    this.update({ draft });
    sessionStorage.setItem(this.draftKey, draft);
  }

  async attach(files: File[]): Promise<void> {
    const { tray } = await this.connected();
    for (const file of files) tray.add(file);
  }

  async retryFile(key: string): Promise<void> {
    await this.link?.tray.retry(key);
  }

  async removeFile(key: string): Promise<void> {
    await this.link?.tray.remove(key);
  }

  /** Sends the draft with the ready files, once none is pending. */
  async send(): Promise<void> {
    this.update({ sending: 'waiting' });
    try {
      const link = await this.connected();
      if (!(await this.filesSettle())) return;
      const { draft, files } = this.getState();
      const ready = files.filter(({ state }) => state === 'ready');
      await this.post(
        link,
        draft,
        ready.flatMap(({ row }) => row?.id ?? []),
      );
      const typedSince = this.getState().draft;
      if (typedSince.startsWith(draft)) this.setDraft(typedSince.slice(draft.length));
      this.around.onSent(link.id, draft, ready);
    } finally {
      this.update({ sending: null });
    }
  }

  stopWaiting(): void {
    if (this.getState().sending === 'waiting') this.update({ sending: null });
  }

  /** Edit and regenerate: sends a past message again with this text, in place of all that followed it. */
  async resend(message: Message, text: string): Promise<void> {
    const link = await this.connected();
    this.update({ sending: 'posting' });
    try {
      await this.around.client.removeMessages(link.id, message.id);
      await this.post(
        link,
        text,
        message.attachments.map(({ id }) => id),
      ).catch((error: unknown) => {
        // The message is gone from the chat, and its files are back in the tray. Its text joins them.
        this.setDraft([text, this.getState().draft].filter(Boolean).join('\n\n'));
        throw error;
      });
    } finally {
      this.update({ sending: null });
    }
  }

  async stopTurn(): Promise<void> {
    if (this.link) await this.around.client.stopTurn(this.link.id);
  }

  close(): void {
    this.link?.watch.close();
  }

  private get draftKey(): string {
    return `attache.draft.${this.getState().id ?? `new.${this.around.me().userId}`}`;
  }

  /** False if the user gives up waiting. */
  private async filesSettle(): Promise<boolean> {
    const failed = ({ files }: ChatState) => files.filter(({ state }) => state === 'failed');
    const known = new Set(failed(this.getState()).map(({ key }) => key));
    const state = await this.until(({ files, sending }) => sending === null || !files.some(isUnsettled));
    if (state.sending === null) return false;
    if (failed(state).every(({ key }) => known.has(key))) return true;
    throw new Error(
      'Nothing was sent, because a file failed. Replace it, or press Send to go on without it.',
    );
  }

  private async post({ id, watch }: Link, text: string, attachmentIds: string[]): Promise<void> {
    this.update({ sending: 'posting' });
    const chunks = await this.around.client.startTurn(id, { text, attachmentIds });
    await this.transcript.reload(id);
    watch.accept(...(this.transcript.getState().messages ?? []).flatMap((message) => message.attachments));
    void this.transcript.follow(id, chunks);
  }

  private async connected(): Promise<Link> {
    return this.link ?? (this.creation ??= this.create().finally(() => (this.creation = undefined)));
  }

  private async create(): Promise<Link> {
    const { id } = await this.around.client.createConversation();
    sessionStorage.removeItem(this.draftKey);
    this.update({ id });
    this.setDraft(this.getState().draft);
    this.around.onCreated(this, id);
    return this.connect(id);
  }

  private connect(id: string): Link {
    const watch = new ChatWatch(this.around.client, id, ({ event }) => {
      if (RELOADS.includes(event)) void this.transcript.reload(id);
    });
    const tray = new Tray(watch, { maxAttachmentMb: () => this.around.me().limits.maxAttachmentMb });
    tray.subscribe(() => this.update({ files: tray.getState().items }));
    watch.subscribe(() => this.update({ connection: watch.getState().connection }));
    void watch
      .until(({ endedBy }) => endedBy !== undefined)
      .then(({ endedBy }) => this.around.onEnded(this, endedBy));
    void this.transcript.reload(id);
    return (this.link = { id, watch, tray });
  }
}
