import { times, type Input, type Inputs } from './inputs.ts';
import { measure, timed, type Figures } from './measure.ts';
import { Visitor } from './service.ts';
import type { Services } from './start-services.ts';

const SEARCHED_FILES = 50;
const FILES_PER_MESSAGE = 10;

/** The calls by which a model gets at what answers a question. Each row of the table, by its title. */
export function questionTimings({ book, csv, smallerCsv }: Inputs, { attache }: Services) {
  const rows = new Map<string, () => Promise<Figures>>();

  /** Times a call on a chat to which these files have been sent, once they are all indexed. */
  function row(title: string, files: () => Promise<Pick<Input, 'name' | 'bytes'>[]>, call: Call) {
    rows.set(title, async () => {
      const visitor = await Visitor.arrive(attache);
      const sent = [];
      for (const batch of Map.groupBy(await files(), (_, at) =>
        Math.floor(at / FILES_PER_MESSAGE),
      ).values()) {
        const ids = await Promise.all(batch.map((file) => visitor.add(file)));
        await visitor.send(ids);
        for (const id of ids) {
          await visitor.searchable(id);
          sent.push(await visitor.get(`/v1/attachments/${id}`));
        }
      }
      visitor.leave();
      const chat = `/v1/conversations/${visitor.chat}`;
      return measure(attache, () => () => timed(() => call(visitor, chat, sent)), { most: 15, seconds: 3 });
    });
  }
  type Call = (
    visitor: Visitor,
    chat: string,
    sent: { id: string; resourceId: string }[],
  ) => Promise<unknown>;

  const oneBook = async () => [book.pdf];
  const question = `What does it say about ${book.phrase}?`;
  row('Choosing passages from a 300-page file (`/preview`)', oneBook, (visitor, chat, [{ id }]) =>
    visitor.post(`${chat}/preview`, { text: question, attachmentIds: [id] }),
  );
  row(
    `A search over ${SEARCHED_FILES} such files`,
    async () =>
      times(SEARCHED_FILES, (at) => ({ name: 'book.txt', bytes: Buffer.from(`${at}\n${book.text}`) })),
    (visitor, chat) => visitor.get(`${chat}/search?q=${encodeURIComponent(book.phrase)}`),
  );
  row('`/outline` of a 300-page file', oneBook, (visitor, _chat, [{ id }]) =>
    visitor.get(`/v1/attachments/${id}/outline`),
  );
  row('`/quote` in it, with boxes', oneBook, (visitor, _chat, [{ id }]) =>
    visitor.get(`/v1/attachments/${id}/quote?page=200&text=${encodeURIComponent(book.phrase)}`),
  );
  row('`/v1/files`', oneBook, (visitor) => visitor.get('/v1/files?q=book'));
  row('A search through MCP', oneBook, (visitor, chat) =>
    visitor.postRaw(`${chat}/mcp`, {
      ...{ jsonrpc: '2.0', id: 1, method: 'tools/call' },
      params: { name: 'resource_search', arguments: { query: book.phrase } },
    }),
  );

  for (const pages of [30, 300]) {
    row(
      `Comparing two ${pages}-page files`,
      () => book.twoVersions(pages),
      async (visitor, chat, [one, other]) => {
        const input = { resource_id: one.resourceId, other_id: other.resourceId };
        const { isError } = await visitor.post(`${chat}/tools/resource_compare`, {
          format: 'anthropic',
          input,
        });
        if (isError) throw new Error('The comparison failed');
      },
    );
  }
  for (const [size, table] of Object.entries({ '10,000': smallerCsv, '100,000': csv })) {
    const twoTables = async () => [
      table,
      { ...table, bytes: Buffer.concat([table.bytes, Buffer.from('\n')]) },
    ];
    row(`A join of two ${size}-row files`, twoTables, (visitor, chat, sent) => {
      const resourceIds = sent.map(({ resourceId }) => resourceId);
      const [left, right] = resourceIds.map((name) => `"${name}".data`);
      const sql = `SELECT sum(a.price * b.count) FROM ${left} a JOIN ${right} b ON a.id = b.id`;
      return visitor.post(`${chat}/query`, { sql, resourceIds });
    });
  }
  row(
    'A result of 100,000 rows as CSV',
    async () => [csv],
    (visitor, chat, [{ resourceId }]) =>
      visitor.postRaw(`${chat}/query`, {
        sql: 'SELECT * FROM data',
        resourceIds: [resourceId],
        format: 'csv',
      }),
  );
  return rows;
}
