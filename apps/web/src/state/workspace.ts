import type { QueryClient } from '@tanstack/react-query';
import { hasCode, Store, type AttacheClient, type Conversation, type Me, type TrayItem } from '#client';
import { Chat, type Surroundings } from './chat.ts';
import { chatsQuery, meQuery } from './queries.ts';
import { addressOf, chatInAddress } from './route.ts';

const LONGEST_TITLE = 60;

interface WorkspaceState {
  chat: Chat | null;
  /** Why the last action failed. */
  problem: string | null;
}

/** The user's chats: which one is shown, and what can be done to them. */
export class Workspace extends Store<WorkspaceState> {
  private readonly open = new Set<Chat>();
  private readonly otherTabs = new BroadcastChannel('attache.chats');

  constructor(
    readonly client: AttacheClient,
    private readonly queries: QueryClient,
  ) {
    super({ chat: null, problem: null });
  }

  /** Follows the address and the other tabs, until the signal. */
  start(signal: AbortSignal): void {
    this.otherTabs.addEventListener('message', () => void this.refreshList(), { signal });
    addEventListener('popstate', () => this.followAddress(), { signal });
    const guardWork = (event: Event) => {
      if ([...this.open].some((chat) => chat.hasWork)) event.preventDefault();
    };
    addEventListener('beforeunload', guardWork, { signal });
    this.followAddress();
  }

  /** An address that names no chat leads to the newest, also when that is only made later, in another tab. */
  followAddress(): void {
    const id = chatInAddress();
    const [newest] = this.list;
    const shown = this.getState().chat?.getState();
    const isInUse = shown?.id === null && shown.draft !== '';
    if (id === undefined && newest && !isInUse) this.go(newest.id, 'replaceState');
    else this.show(id ?? null);
  }

  go(id: string | null, how: 'pushState' | 'replaceState' = 'pushState'): void {
    if (id !== chatInAddress()) history[how](null, '', addressOf(id));
    this.show(id);
  }

  /** Runs an action of the user's, and tells them if it fails. */
  readonly attempt = (action: Promise<unknown>): void => {
    this.dismissProblem();
    action.catch((error: unknown) => {
      this.update({ problem: (error as Error).message });
      if (hasCode(error, 'session_gone', 'not_found')) void this.refreshList();
    });
  };

  dismissProblem(): void {
    this.update({ problem: null });
  }

  async rename(id: string, title: string): Promise<void> {
    await this.client.updateConversation(id, { title: title.trim() || null });
    await this.listChanged();
  }

  async fork(id: string, toMessageId?: string): Promise<void> {
    const fork = await this.client.forkConversation(id, { toMessageId });
    await this.listChanged();
    this.go(fork.id);
  }

  async delete(id: string): Promise<void> {
    const chat = this.find(id);
    // Closed first, so that its own deletion does not come back as news.
    if (chat) this.close(chat);
    try {
      await this.client.deleteConversation(id);
      await this.leave(id);
    } finally {
      this.followAddress();
    }
  }

  private get list(): Conversation[] {
    return this.queries.getQueryData(chatsQuery(this.client).queryKey) ?? [];
  }

  private readonly surroundings = (): Surroundings => ({
    client: this.client,
    me: () => this.queries.getQueryData(meQuery(this.client).queryKey) as Me,
    onCreated: (chat, id) => {
      if (chat === this.getState().chat) history.replaceState(null, '', addressOf(id));
      void this.listChanged();
    },
    onSent: (id, text, files) => {
      const isNamed = this.list.some((chat) => chat.id === id && chat.title);
      if (!isNamed) this.attempt(this.rename(id, titleFrom(text, files)));
    },
    onEnded: (chat, reason) => void (reason === 'not_found' ? this.leaveDeleted(chat) : this.refreshList()),
  });

  private find(id: string | null): Chat | undefined {
    return [...this.open].find((chat) => chat.getState().id === id);
  }

  private show(id: string | null): void {
    const chat = this.find(id) ?? new Chat(this.surroundings(), id);
    if (chat === this.getState().chat) return;
    // A refused file is known only to this tab, and the user has yet to see why.
    const holdsRefusal = (other: Chat) => other.getState().files.some(({ row }) => !row);
    for (const other of this.open) {
      if (other !== chat && !other.hasWork && !holdsRefusal(other)) this.close(other);
    }
    this.open.add(chat);
    this.update({ chat, problem: null });
  }

  private close(chat: Chat): void {
    chat.close();
    this.open.delete(chat);
  }

  private async leaveDeleted(chat: Chat): Promise<void> {
    const wasShown = chat === this.getState().chat;
    this.close(chat);
    await this.leave(chat.getState().id);
    this.followAddress();
    if (wasShown) this.update({ problem: 'That chat has been deleted. Pick another, or start a new one.' });
  }

  private async leave(id: string | null): Promise<void> {
    await this.listChanged();
    if (chatInAddress() === id) history.replaceState(null, '', location.pathname);
  }

  private listChanged(): Promise<void> {
    this.otherTabs.postMessage(null);
    return this.refreshList();
  }

  private refreshList(): Promise<void> {
    return this.queries.invalidateQueries(chatsQuery(this.client));
  }
}

function titleFrom(text: string, [file]: TrayItem[]): string {
  const words = text.trim().replace(/\s+/g, ' ') || (file?.filename.replace(/\.\w+$/, '') ?? '');
  const letters = Array.from(words);
  return letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE).join('').trimEnd()}…` : words;
}
