import type { QueryClient } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { isUnsettled, Store, type AttacheClient, type Conversation, type Me } from '#client';
import { claimMemory, forget, recall, remember } from './chat-memory.ts';
import { Chat, type Surroundings } from './chat.ts';
import { chatsQuery, meQuery } from './queries.ts';
import { readyFiles } from './ready-files.ts';
import { route } from './route.ts';
import { titleOfFork } from './titles.ts';

const DELETED = 'That chat has been deleted. Pick another, or start a new one.';
const UNKNOWN = 'You have no chat at that address. Check it, or pick a chat from the list.';

/** The user's chats: which one is shown, and what can be done to them. */
export class Workspace extends Store<{ chat: Chat | null; isForking: boolean }> {
  private readonly open = new Set<Chat>();
  /** The chats that this tab is deleting, whose end is no news to the user. */
  private readonly deleting = new Set<string | null>();
  private readonly otherTabs = new BroadcastChannel('attache.chats');
  private readonly renamesInOrder = pLimit(1);

  constructor(
    readonly client: AttacheClient,
    private readonly queries: QueryClient,
  ) {
    super({ chat: null, isForking: false });
  }

  /** Follows the address, the server and the other tabs. The signal closes every chat. */
  start(signal: AbortSignal): void {
    claimMemory(this.me.userId);
    this.otherTabs.addEventListener('message', () => void this.refreshList(), { signal });
    route.addEventListener('change', () => this.followAddress(), { signal });
    document.addEventListener('visibilitychange', () => this.markOnScreen(), { signal });
    const guardWork = (event: Event) => {
      if ([...this.open].some((chat) => chat.hasWork)) event.preventDefault();
    };
    addEventListener('beforeunload', guardWork, { signal });
    const unsubscribe = this.queries.getQueryCache().subscribe((event) => {
      // The list of chats is fetched every few seconds, so it shows when an outage is over.
      const isFetched = event.type === 'updated' && event.action.type === 'success' && !event.action.manual;
      if (!isFetched || event.query.state.data !== this.list) return;
      for (const chat of this.open) chat.problems.noteServerAnswered();
    });
    signal.addEventListener('abort', () => {
      unsubscribe();
      for (const chat of this.open) this.close(chat);
    });
    this.followAddress();
  }

  /** An address that names no chat leads to the latest, also when that is only made later, in another tab. */
  followAddress(): void {
    const [latest] = this.list;
    const shown = this.getState().chat?.getState();
    const isBegun = shown?.id === null && (shown.draft !== '' || shown.files.length > 0);
    if (route.chatId === undefined && latest && !isBegun) route.showChat(latest.id, 'replaceState');
    this.show(route.chatId ?? null);
  }

  go(id: string | null): Chat {
    route.showChat(id, 'pushState');
    return this.show(id);
  }

  rename(id: string, title: string): Promise<void> {
    return this.renamesInOrder(() => this.storeTitle(id, title.trim() || null));
  }

  /** The server copies the messages and their files. The draft and the unsent files follow from here. */
  async fork(parent: Chat, toMessageId?: string): Promise<void> {
    const { id, draft } = parent.getState();
    if (id === null || this.getState().isForking) return;
    this.update({ isForking: true });
    try {
      const title = titleOfFork(this.list.find((chat) => chat.id === id));
      const stored = await this.client.forkConversation(id, { toMessageId, title });
      void this.listChanged();
      const fork = this.go(stored.id);
      fork.setDraft(draft);
      fork.problems.attempt(copyUnsentFiles(parent, fork));
    } finally {
      this.update({ isForking: false });
    }
  }

  async delete(id: string): Promise<void> {
    this.deleting.add(id);
    try {
      await this.client.deleteConversation(id);
      this.leave(id);
    } finally {
      this.deleting.delete(id);
    }
  }

  private get list(): Conversation[] {
    return this.queries.getQueryData(chatsQuery(this.client).queryKey) ?? [];
  }

  private get me(): Me {
    return this.queries.getQueryData(meQuery(this.client).queryKey) as Me;
  }

  private readonly surroundings = (): Surroundings => ({
    client: this.client,
    me: () => this.me,
    onCreated: (chat, id) => {
      if (chat === this.getState().chat) route.showChat(id, 'replaceState');
      this.retitle(chat, null);
    },
    onUsed: (chat, titleBefore) => this.retitle(chat, titleBefore),
    onEnded: (chat, reason) => (reason === 'not_found' ? this.leaveMissing(chat) : void this.refreshList()),
  });

  /** Gives the chat its suggested title, unless the user has named it. After a failure, the next change tries again. */
  private retitle(chat: Chat, titleBefore: string | null): void {
    this.renamesInOrder(async () => {
      const { id } = chat.getState();
      const { messages, isStale } = chat.log.getState();
      if (id === null || messages === null || isStale) return;
      const { title } = await this.client.getConversation(id);
      const { suggestedTitle } = chat;
      const isAutomatic = [null, titleBefore, recall(id).givenTitle].includes(title);
      if (!isAutomatic || title === suggestedTitle) return this.listChanged();
      remember(id, { givenTitle: suggestedTitle ?? undefined });
      return this.storeTitle(id, suggestedTitle);
    }).catch(() => undefined);
  }

  private async storeTitle(id: string, title: string | null): Promise<void> {
    await this.client.updateConversation(id, { title });
    void this.listChanged();
  }

  private find(id: string | null): Chat | undefined {
    return [...this.open].find((chat) => chat.getState().id === id);
  }

  private show(id: string | null): Chat {
    const chat = this.find(id) ?? new Chat(this.surroundings(), id);
    const previous = this.getState().chat;
    if (chat === previous) return chat;
    previous?.problems.dismiss();
    for (const other of this.open) if (other !== chat && !other.isInUse) this.close(other);
    this.open.add(chat);
    this.update({ chat });
    this.markOnScreen();
    return chat;
  }

  private markOnScreen(): void {
    for (const chat of this.open) chat.log.setOnScreen(chat === this.getState().chat && !document.hidden);
  }

  private close(chat: Chat): void {
    chat.close();
    this.open.delete(chat);
  }

  private leaveMissing(chat: Chat): void {
    const { id } = chat.getState();
    if (this.deleting.has(id)) return;
    const wasShown = chat === this.getState().chat;
    const existed = chat.log.getState().messages !== null || this.list.some((known) => known.id === id);
    this.leave(id);
    if (wasShown) this.getState().chat?.problems.report(existed ? DELETED : UNKNOWN);
  }

  private leave(id: string | null): void {
    const chat = this.find(id);
    if (chat) this.close(chat);
    forget(id);
    const others = this.list.filter((known) => known.id !== id);
    this.queries.setQueryData(chatsQuery(this.client).queryKey, others);
    void this.listChanged();
    if (route.chatId === id) route.clear();
    this.followAddress();
  }

  private listChanged(): Promise<void> {
    this.otherTabs.postMessage(null);
    return this.refreshList();
  }

  private refreshList(): Promise<void> {
    return this.queries.invalidateQueries(chatsQuery(this.client));
  }
}

async function copyUnsentFiles(parent: Chat, fork: Chat): Promise<void> {
  const { files } = await parent.until((state) => !state.files.some(isUnsettled));
  const attachments = readyFiles(files);
  if (attachments.length > 0) await fork.reuse(attachments);
}
