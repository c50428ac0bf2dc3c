import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from './api.ts';
import type { Dice } from './dice.ts';
import { makeFile, MARKER, type TestFile } from './files.ts';
import { Listener } from './listener.ts';

/** What all users of a run share. */
export interface Run {
  api: Api;
  serviceKey: string;
  violations: string[];
  /** Tokens and minted addresses. */
  secrets: string[];
  /** The ids of the rows and chats that were deleted. */
  deleted: string[];
  /** How often each thing happened. */
  tally: Record<string, number>;
  /** Users upload until `tally.uploads` reaches this. */
  uploadsWanted: number;
  isOver: boolean;
}

/** Uploads, searches, queries, discards, sends, forks and deletes, and remembers what it was promised. */
export class User {
  /** By chat, the hash of each row that was accepted and not deleted. */
  chats = new Map<string, Map<string, string>>();
  listener: Listener;
  readonly #run: Run;
  readonly #dice: Dice;
  readonly #name = randomUUID();
  readonly #recentFiles: TestFile[] = [];
  #token: string;

  constructor(run: Run, dice: Dice) {
    this.#run = run;
    this.#dice = dice;
  }

  async live() {
    await this.#signIn();
    while (!this.#run.isOver) {
      if ((this.#run.tally.uploads ?? 0) >= this.#run.uploadsWanted) await sleep(50);
      else await this.#step();
    }
  }

  async call(route: string, expected: (number | string)[], body?: object, headers?: object) {
    const answer = await this.#run.api.call(this.#token, route, body, headers);
    const outcome = answer.body.code ?? answer.status;
    const wentThroughBefore = answer.repeated && route.startsWith('DELETE') && outcome === 'not_found';
    if (!expected.includes(outcome) && !wentThroughBefore)
      this.#run.violations.push(`${route} was answered ${outcome}`);
    return answer;
  }

  async #step() {
    const chat = this.#dice.pick([...this.chats.keys()].slice(-3));
    const roll = this.#dice.below(200);
    if (!chat || roll < 10) await this.#openChat();
    else if (roll < 110) await this.#uploadSeveral(chat);
    else if (roll < 130) await this.#discard(chat);
    else if (roll < 150) await this.#lookInside(chat);
    else if (roll < 185) await this.#send(chat);
    else if (roll < 193) await this.#fork(chat);
    else if (roll < 199) await this.#deleteChat(chat);
    else await this.#beErased();
  }

  async #signIn() {
    const { api, serviceKey, secrets } = this.#run;
    this.#token = (await api.call(serviceKey, 'POST /v1/sessions', { userId: this.#name })).body.token;
    secrets.push(this.#token);
    this.listener = new Listener(api, this.#token);
  }

  async #openChat() {
    const chat = { title: MARKER, externalId: randomUUID() };
    this.#keepChat((await this.call('POST /v1/conversations', [200, 201], chat)).body.id, []);
  }

  #keepChat(id: string, rows: { id: string; contentSha256: string }[]) {
    this.chats.set(id, new Map(rows.map((row) => [row.id, row.contentSha256])));
    this.listener.follow(id);
  }

  async #uploadSeveral(chat: string) {
    const files = [];
    for (let count = this.#dice.below(6); count >= 0; count--) {
      const again = this.#dice.below(8) === 0 && this.#dice.pick(this.#recentFiles);
      files.push(again || (await makeFile(this.#dice)));
    }
    this.#recentFiles.splice(0, files.length, ...files);
    const refusals = await Promise.all(files.map((file) => this.#upload(chat, file)));
    if (refusals.includes('quota_exceeded')) await this.#deleteChat([...this.chats.keys()][0]);
    else if (refusals.includes('too_many')) {
      const { items } = (await this.call('GET /v1/attachments', [200])).body;
      await this.#send(this.#dice.pick<any>(items)?.conversationId ?? chat);
    }
  }

  async #upload(chat: string, { name, bytes }: TestFile) {
    const form = new FormData();
    form.set('file', new Blob([bytes]), name);
    const outcomes = [202, 'too_many', 'quota_exceeded'];
    const { body } = await this.call(`POST /v1/conversations/${chat}/attachments`, outcomes, form, {
      'idempotency-key': randomUUID(),
    });
    if (body.id) this.chats.get(chat).set(body.id, hash('sha256', bytes));
    this.#count(body.code ? 'refusals' : 'uploads');
    return body.code;
  }

  async #unsent(chat: string) {
    const { items } = (await this.call(`GET /v1/conversations/${chat}/attachments`, [200])).body;
    // Said now, as the row may be deleted before the run ends.
    for (const { id, error } of items) if (error) this.#run.violations.push(`row ${id} failed as ${error}`);
    return items;
  }

  async #discard(chat: string) {
    const row = this.#dice.pick<any>(await this.#unsent(chat));
    if (!row) return;
    await this.call(`DELETE /v1/attachments/${row.id}`, [204]);
    this.chats.get(chat).delete(row.id);
    this.#run.deleted.push(row.id);
    this.#count('discards');
  }

  async #lookInside(chat: string) {
    const { items } = (await this.call(`GET /v1/conversations/${chat}/resources`, [200])).body;
    const files = items.filter(({ status, kind }) => status === 'ready' && kind !== 'image');
    const file = files.find(({ pixels }) => pixels) ?? this.#dice.pick<any>(files);
    if (!file) return;
    const outcomes = [200, 'quota_exceeded'];
    if (file.kind === 'sheet') {
      const sql = 'SELECT avg(count) FROM data';
      const { body } = await this.call(`POST /v1/attachments/${file.id}/query`, outcomes, { sql });
      if (body.rows && body.rows[0][0] !== 12)
        this.#run.violations.push(`a query of ${file.id} gave ${body.rows}`);
      return this.#count('queries');
    }
    const { body } = await this.call(`GET /v1/attachments/${file.id}/search?q=shipment`, outcomes);
    const isStillUnread = file.pixels && body.unsearchedPages?.length > 0;
    if (body.items?.length === 0 && !isStillUnread)
      this.#run.violations.push(`a search of ${file.id} found nothing`);
    this.#count(file.pixels && !isStillUnread ? 'scans read' : 'searches');
  }

  async #send(chat: string) {
    const attachmentIds = (await this.#unsent(chat))
      .filter(({ status }) => status === 'ready')
      .map(({ id }) => id);
    if (attachmentIds.length === 0) return sleep(100);
    // A turn that lost its API has sent its files, and holds the chat for a while.
    const outcomes = [200, 'invalid_attachments', 'conversation_busy'];
    const { status } = await this.call(`POST /v1/conversations/${chat}/turns`, outcomes, {
      text: MARKER,
      attachmentIds,
    });
    if (status === 200) this.#count('turns');
    else await sleep(100);
  }

  async #fork(chat: string) {
    const { id } = (await this.call(`POST /v1/conversations/${chat}/fork`, [201], {})).body;
    this.#keepChat(id, (await this.call(`GET /v1/conversations/${id}/resources`, [200])).body.items);
    this.#count('forks');
  }

  async #deleteChat(chat: string) {
    await this.call(`DELETE /v1/conversations/${chat}`, [204]);
    this.chats.delete(chat);
    this.listener.beliefs.delete(chat);
    this.#run.deleted.push(chat);
    this.#count('deleted chats');
  }

  async #beErased() {
    await this.#run.api.call(this.#run.serviceKey, `DELETE /v1/users/${this.#name}`);
    this.#run.deleted.push(...this.chats.keys());
    this.chats.clear();
    this.listener.close();
    this.#count('erased users');
    await this.#signIn();
  }

  #count(what: string) {
    this.#run.tally[what] = (this.#run.tally[what] ?? 0) + 1;
  }
}
