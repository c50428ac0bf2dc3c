import { allPages, createApi, dataOf, type Api, type Token } from './http.ts';
import { withRetries } from './retry.ts';
import { readTurn, type TurnChunk } from './turn-stream.ts';
import type { Attachment, BodyOf, QueryOf, ToolName } from './types.ts';
import { sendFile, type UploadOptions } from './uploads/send-file.ts';

type ChatQuery = BodyOf<'/v1/conversations/{id}/query'>;

export interface ClientOptions {
  /** Where Attache is, such as `https://files.example.com`. */
  baseUrl: string;
  token: Token;
  fetch?: typeof fetch;
  /** For a runtime without a global one, such as Node 20. */
  WebSocket?: unknown;
}

const withId = (id: string) => ({ params: { path: { id } } });

/** The calls of one signed-in user. Each throws an `AttacheError` when it is refused. Lists come whole. */
export class AttacheClient {
  /** Every route by its path, for single pages of a list, signals and headers. */
  readonly api: Api;

  constructor(readonly options: ClientOptions) {
    this.api = createApi(options.baseUrl, options.token, options.fetch);
  }

  getMe() {
    return dataOf(this.api.GET('/v1/me'));
  }

  /** Signs out: the token stops working everywhere. */
  async endSession(): Promise<void> {
    await this.api.DELETE('/v1/me/session');
  }

  createConversation(body: BodyOf<'/v1/conversations'> = {}) {
    return dataOf(this.api.POST('/v1/conversations', { body }));
  }

  listConversations() {
    return allPages((query) => this.api.GET('/v1/conversations', { params: { query } }));
  }

  getConversation(id: string) {
    return dataOf(this.api.GET('/v1/conversations/{id}', withId(id)));
  }

  updateConversation(id: string, body: BodyOf<'/v1/conversations/{id}', 'patch'>) {
    return dataOf(this.api.PATCH('/v1/conversations/{id}', { ...withId(id), body }));
  }

  async deleteConversation(id: string): Promise<void> {
    await this.api.DELETE('/v1/conversations/{id}', withId(id));
  }

  forkConversation(id: string, body: BodyOf<'/v1/conversations/{id}/fork'> = {}) {
    return dataOf(this.api.POST('/v1/conversations/{id}/fork', { ...withId(id), body }));
  }

  /** Gives the `pending` attachment. It tries again through an outage, and never adds the file twice. */
  upload(conversationId: string, file: File, options: UploadOptions = {}): Promise<Attachment> {
    return sendFile(this.options, file, options, (request, key) =>
      this.api.POST('/v1/conversations/{id}/attachments', {
        params: { path: { id: conversationId }, header: { 'idempotency-key': key } },
        ...request,
      }),
    );
  }

  /** Gives a link its bytes. */
  putContent(id: string, file: File, options: Omit<UploadOptions, 'idempotencyKey'> = {}) {
    return sendFile(this.options, file, options, (request) =>
      this.api.PUT('/v1/attachments/{id}/content', { ...withId(id), ...request }),
    );
  }

  getAttachment(id: string, query: QueryOf<'/v1/attachments/{id}'> = {}, signal?: AbortSignal) {
    return dataOf(this.api.GET('/v1/attachments/{id}', { params: { path: { id }, query }, signal }));
  }

  /** The attachment once it is `ready` or `failed`. */
  async waitUntilSettled(id: string, signal?: AbortSignal): Promise<Attachment> {
    for (;;) {
      const attachment = await withRetries(() => this.getAttachment(id, { wait: 25 }, signal), signal);
      if (attachment.status !== 'pending') return attachment;
    }
  }

  /** The unsent attachments of one chat, or of all. */
  listUnsent(conversationId?: string) {
    return allPages((query) =>
      conversationId === undefined
        ? this.api.GET('/v1/attachments', { params: { query } })
        : this.api.GET('/v1/conversations/{id}/attachments', {
            params: { path: { id: conversationId }, query },
          }),
    );
  }

  async discardAttachment(id: string): Promise<void> {
    await this.api.DELETE('/v1/attachments/{id}', withId(id));
  }

  /** Takes a sent file out of its chat, and keeps the messages. */
  async removeContent(id: string): Promise<void> {
    await this.api.DELETE('/v1/attachments/{id}/content', withId(id));
  }

  /** The user's files in all chats, each once, or those whose name holds `q`. `addResources` attaches one again. */
  listFiles(q?: string) {
    return allPages((query) => this.api.GET('/v1/files', { params: { query: { ...query, q } } }));
  }

  reprocessAttachment(id: string) {
    return dataOf(this.api.POST('/v1/attachments/{id}/reprocess', withId(id)));
  }

  getText(id: string, query: QueryOf<'/v1/attachments/{id}/text'> = {}) {
    return dataOf(this.api.GET('/v1/attachments/{id}/text', { params: { path: { id }, query } }));
  }

  searchText(id: string, q: string) {
    return dataOf(this.api.GET('/v1/attachments/{id}/search', { params: { path: { id }, query: { q } } }));
  }

  /** Searches all of a chat's sent files, best match first. */
  searchChat(id: string, query: QueryOf<'/v1/conversations/{id}/search'>) {
    return dataOf(this.api.GET('/v1/conversations/{id}/search', { params: { path: { id }, query } }));
  }

  getOutline(id: string) {
    return dataOf(this.api.GET('/v1/attachments/{id}/outline', withId(id)));
  }

  /** Checks a citation's words against its file. */
  findQuote(id: string, query: QueryOf<'/v1/attachments/{id}/quote'>) {
    return dataOf(this.api.GET('/v1/attachments/{id}/quote', { params: { path: { id }, query } }));
  }

  listTables(id: string) {
    return dataOf(this.api.GET('/v1/attachments/{id}/tables', withId(id)));
  }

  /** One SELECT over several files of a chat, whose tables are `"RESOURCE_ID"."NAME"`. */
  async queryFiles(conversationId: string, body: Omit<ChatQuery, 'format'>) {
    const request = this.api.POST('/v1/conversations/{id}/query', { ...withId(conversationId), body });
    // The route answers with a file only when it is asked for a format.
    return (await dataOf(request)) as Exclude<Awaited<typeof request>['data'], string | undefined>;
  }

  /** The whole result of such a SELECT, as a CSV or XLSX file. */
  exportQuery(conversationId: string, body: Required<ChatQuery>): Promise<Blob> {
    return dataOf(
      this.api.POST('/v1/conversations/{id}/query', { ...withId(conversationId), body, parseAs: 'blob' }),
    );
  }

  querySheet(id: string, sql: string) {
    return dataOf(this.api.POST('/v1/attachments/{id}/query', { ...withId(id), body: { sql } }));
  }

  mintAddress(id: string, query: QueryOf<'/v1/attachments/{id}/url'> = {}) {
    return dataOf(this.api.GET('/v1/attachments/{id}/url', { params: { path: { id }, query } }));
  }

  /** The original bytes. They come from `baseUrl`, whichever host a minted address names. */
  async download(id: string): Promise<Blob> {
    const { url } = await this.mintAddress(id);
    const params = { path: { address: url.slice(url.lastIndexOf('/') + 1) } };
    return dataOf(this.api.GET('/files/{address}', { params, parseAs: 'blob' }));
  }

  addResources(conversationId: string, body: BodyOf<'/v1/conversations/{id}/resources'>) {
    return dataOf(this.api.POST('/v1/conversations/{id}/resources', { ...withId(conversationId), body }));
  }

  listResources(conversationId: string) {
    return allPages((query) =>
      this.api.GET('/v1/conversations/{id}/resources', { params: { path: { id: conversationId }, query } }),
    );
  }

  getResource(conversationId: string, resourceId: string) {
    const params = { path: { id: conversationId, resourceId } };
    return dataOf(this.api.GET('/v1/conversations/{id}/resources/{resourceId}', { params }));
  }

  getDataUrl(conversationId: string, resourceId: string, page?: number) {
    const params = { path: { id: conversationId, resourceId }, query: { page } };
    return dataOf(this.api.GET('/v1/conversations/{id}/resources/{resourceId}/data-url', { params }));
  }

  /** What the model would get from each file of the next message. Nothing is sent. */
  preview(conversationId: string, body: BodyOf<'/v1/conversations/{id}/preview'>, signal?: AbortSignal) {
    return dataOf(
      this.api.POST('/v1/conversations/{id}/preview', { ...withId(conversationId), body, signal }),
    );
  }

  /** Resolves once the message is stored. Aborting only stops listening: `stopTurn` stops the model. */
  async startTurn(
    conversationId: string,
    body: BodyOf<'/v1/conversations/{id}/turns'>,
    signal?: AbortSignal,
  ): Promise<ReadableStream<TurnChunk>> {
    const request = { ...withId(conversationId), body, signal, parseAs: 'stream' } as const;
    return readTurn(await dataOf(this.api.POST('/v1/conversations/{id}/turns', request)));
  }

  /** The running turn's stream from its start, or null when none runs. */
  async resumeTurn(conversationId: string, signal?: AbortSignal): Promise<ReadableStream<TurnChunk> | null> {
    const request = { ...withId(conversationId), signal, parseAs: 'stream' } as const;
    const { response } = await this.api.GET('/v1/conversations/{id}/turn', request);
    return response.status === 204 ? null : readTurn(response.body);
  }

  async stopTurn(conversationId: string): Promise<void> {
    await this.api.DELETE('/v1/conversations/{id}/turn', withId(conversationId));
  }

  listMessages(conversationId: string) {
    return allPages((query) =>
      this.api.GET('/v1/conversations/{id}/messages', { params: { path: { id: conversationId }, query } }),
    );
  }

  /** Removes that message and all later ones, and returns their files to unsent. */
  async removeMessages(conversationId: string, from: string): Promise<void> {
    const params = { path: { id: conversationId }, query: { from } };
    await this.api.DELETE('/v1/conversations/{id}/messages', { params });
  }

  render(conversationId: string, body: BodyOf<'/v1/conversations/{id}/render'>) {
    return dataOf(this.api.POST('/v1/conversations/{id}/render', { ...withId(conversationId), body }));
  }

  runTool(
    conversationId: string,
    name: ToolName,
    body: BodyOf<'/v1/conversations/{id}/tools/{name}'>,
    signal?: AbortSignal,
  ) {
    const params = { path: { id: conversationId, name } };
    return dataOf(this.api.POST('/v1/conversations/{id}/tools/{name}', { params, body, signal }));
  }
}
