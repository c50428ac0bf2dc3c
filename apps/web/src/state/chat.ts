import {
  ChatWatch,
  isUnsettled,
  Store,
  Tray,
  type AttacheClient,
  type Attachment,
  type Me,
  type Message,
  type SocketEvent,
  type TrayItem,
  type WatchState,
} from '#client';
import { forget, recall, remember, type Edit } from './chat-memory.ts';
import { Problems } from './problems.ts';
import { waitForFiles, wereFilesReturned } from './ready-files.ts';
import { suggestTitle } from './titles.ts';
import { MessageLog } from './message-log.ts';

/** What a chat needs of the page around it. */
export interface Surroundings {
  client: AttacheClient;
  me: () => Me;
  onCreated: (chat: Chat, id: string) => void;
  /** The user has changed the chat. `titleBefore` is what its `suggestedTitle` was until then. */
  onUsed: (chat: Chat, titleBefore: string | null) => void;
  onEnded: (chat: Chat, reason: WatchState['endedBy']) => void;
}

interface ChatState {
  /** Null until a new chat's first file or message. */
  id: string | null;
  draft: string;
  /** The new wording of a past message, until the server has accepted it. */
  edit: Edit | null;
  files: TrayItem[];
  connection: WatchState['connection'];
  /** Send has been pressed, and the message waits for its files or is on its way. */
  sending: 'waiting' | 'posting' | null;
}

const RELOADS: SocketEvent['event'][] = [
  'subscribed',
  'message.created',
  'messages.removed',
  'turn.ended',
  'attachment.removed',
  'attachment.detached',
];
let chatsOpened = 0;

/** An open chat and its next message. It lives outside React, so uploads go on while another chat is shown. */
export class Chat extends Store<ChatState> {
  readonly key = ++chatsOpened;
  readonly problems = new Problems();
  readonly log: MessageLog;
  readonly tray: Tray;
  private watch: ChatWatch | undefined;

  constructor(
    private readonly around: Surroundings,
    id: string | null,
  ) {
    const { draft = '', edit = null, tray: memory } = recall(id);
    super({ id, draft, edit, files: [], connection: 'connecting', sending: null });
    this.log = new MessageLog(around.client, id);
    this.log.subscribe(() => this.rescueEdit());
    const maxAttachmentMb = () => around.me().limits.maxAttachmentMb;
    this.tray = new Tray(id === null ? () => this.create() : this.connect(id), { maxAttachmentMb, memory });
    this.tray.subscribe(() => {
      this.update({ files: this.tray.getState().items });
      remember(this.getState().id, { tray: this.tray.memory });
    });
  }

  /** Whether leaving the page would lose something that only this tab has. */
  get hasWork(): boolean {
    return this.getState().sending !== null || this.tray.isAhead;
  }

  /** Whether it has to stay open behind another chat: it has work, or a failure that the user has yet to see. */
  get isInUse(): boolean {
    const holdsFile = this.getState().files.some((item) => !item.row || isUnsettled(item));
    return this.hasWork || holdsFile || this.problems.getState().problem !== null;
  }

  get suggestedTitle(): string | null {
    const names = this.getState().files.map(({ filename }) => filename);
    return suggestTitle(this.log.getState().messages ?? [], names);
  }

  setDraft(draft: string): void {
    this.update({ draft });
    remember(this.getState().id, { draft });
  }

  setEdit(edit: Edit | null): void {
    this.update({ edit });
    remember(this.getState().id, { edit });
  }

  attach(files: File[]): Promise<void> {
    return this.change(() => {
      for (const file of files) this.tray.add(file);
    });
  }

  /** Attaches files that the user has in any chat. */
  reuse(attachments: Attachment[]): Promise<void> {
    return this.change(async () => {
      const watch = await this.tray.connect();
      const items = attachments.map(({ id }) => ({ type: 'attachment', id }) as const);
      watch.accept(...(await watch.client.addResources(watch.conversationId, { items })).items);
    });
  }

  removeFile(key: string): Promise<void> {
    return this.change(() => this.tray.remove(key));
  }

  /** Sends the draft with the ready files, once none is pending. */
  send(): Promise<void> {
    return this.submit(async () => {
      const attachments = await waitForFiles(this);
      if (!attachments) return;
      const { draft } = this.getState();
      await this.post(draft, attachments, undefined, () => {
        const typedSince = this.getState().draft;
        if (typedSince.startsWith(draft)) this.setDraft(typedSince.slice(draft.length));
      });
    });
  }

  /** Edit and regenerate: sends a past message again with this text, in place of all that followed it. */
  resend(message: Message, text: string): Promise<void> {
    return this.submit(async () => {
      const areInTray = wereFilesReturned(this.log.getState().messages ?? [], message);
      const returned = areInTray ? await waitForFiles(this) : [];
      if (!returned) return;
      await this.post(text, [...message.attachments, ...returned], message.id, () => {
        if (this.getState().edit?.text === text) this.setEdit(null);
      });
    });
  }

  stopWaiting(): void {
    if (this.getState().sending === 'waiting') this.update({ sending: null });
  }

  async stopTurn(): Promise<void> {
    if (this.watch) await this.around.client.stopTurn(this.watch.conversationId);
  }

  close(): void {
    this.log.close();
    this.watch?.close();
  }

  private async change(step: () => Promise<void> | void): Promise<void> {
    const titleBefore = this.suggestedTitle;
    await step();
    this.around.onUsed(this, titleBefore);
  }

  private async submit(step: () => Promise<void>): Promise<void> {
    if (this.getState().sending !== null) return;
    this.update({ sending: 'waiting' });
    try {
      await this.change(step);
    } finally {
      this.update({ sending: null });
      this.rescueEdit();
    }
  }

  private async post(
    text: string,
    attachments: Attachment[],
    replaceFrom: string | undefined,
    onStored: () => void,
  ) {
    this.update({ sending: 'posting' });
    const watch = await this.tray.connect();
    const body = { text, attachmentIds: attachments.map(({ id }) => id), replaceFrom };
    this.log.follow(await watch.client.startTurn(watch.conversationId, body));
    await this.log.reload();
    onStored();
    watch.accept(...(this.log.getState().messages ?? []).flatMap((message) => message.attachments));
  }

  /** If the message under an open edit has gone, the new wording moves to the draft, unless it has been sent. */
  private rescueEdit(): void {
    const { edit, draft, sending } = this.getState();
    const { messages } = this.log.getState();
    if (!edit || !messages || sending !== null || messages.some(({ id }) => id === edit.messageId)) return;
    if (!messages.some(({ text }) => text === edit.text)) this.setDraft(`${edit.text}\n\n${draft}`.trim());
    this.setEdit(null);
  }

  private async create(): Promise<ChatWatch> {
    const { id } = await this.around.client.createConversation();
    remember(id, recall(null));
    forget(null);
    this.update({ id });
    this.log.chatId = id;
    this.around.onCreated(this, id);
    return this.connect(id);
  }

  private connect(id: string): ChatWatch {
    const watch = new ChatWatch(this.around.client, id, ({ event }) => {
      if (RELOADS.includes(event)) void this.log.reload();
    });
    watch.subscribe(() => this.update({ connection: watch.getState().connection }));
    void watch
      .until(({ endedBy }) => endedBy !== undefined)
      .then(({ endedBy }) => this.around.onEnded(this, endedBy));
    void this.log.reload();
    return (this.watch = watch);
  }
}
