import { pptx, shape } from './fixtures/documents.ts';
import { FILLER, handbook } from './fixtures/handbook.ts';
import { xlsx } from './fixtures/sheets.ts';
import { Chat, useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider, newChat } = useModels({ own: { vision: false } }, { HISTORY_CHARS: 12_000 });
const CLAUSE = 'Upon a change of control, the rent of 1,250 is due.';
const search = (chat: Chat, q: string, more = '') =>
  chat.user.read(`${chat.path}/search?q=${encodeURIComponent(q)}${more}`);

test("a search covers the chat's sent files, best first, at offsets that the text has", async () => {
  const chat = await newChat();
  const pdf = await chat.add('a.pdf', await handbook(40, { 33: CLAUSE }));
  const note = await chat.add(
    'a.txt',
    `${`${FILLER}\n`.repeat(2000)}We changed who controls the gate. Frau Müller, 서울`.normalize('NFD'),
  );
  await chat.render('m1', [pdf, note]);
  await chat.add('unsent.txt', CLAUSE);
  const elsewhere = await Chat.of(chat.user);
  await elsewhere.render('m1', [await elsewhere.add('b.txt', CLAUSE)]);

  const { hits, nextCursor } = await search(chat, 'change of control');
  expect([hits, nextCursor]).toMatchObject([
    [
      { resourceId: pdf.resourceId, page: 33 },
      { resourceId: note.resourceId, page: null },
    ],
    null,
  ]);
  expect((await chat.user.wholeText(pdf.id)).slice(hits[0].offset)).toMatch(/^change of control/);
  expect((await chat.user.wholeText(note.id)).slice(hits[1].offset)).toMatch(/^changed who/);
  expect((await search(chat, '"change of control"')).hits).toEqual([hits[0]]);
  for (const word of ['Müller', '서울']) {
    expect((await search(chat, word)).hits).toHaveLength(1);
    expect(
      (await chat.user.read(`/v1/attachments/${note.id}/search?q=${encodeURIComponent(word)}`)).items,
    ).toHaveLength(1);
  }

  const first = await search(chat, 'change of control', '&limit=1');
  expect([
    ...first.hits,
    ...(await search(chat, 'change of control', `&cursor=${first.nextCursor}`)).hits,
  ]).toEqual(hits);
  const { text } = await chat.tool('resource_search', { query: 'change in control' });
  expect(text).toContain(`${pdf.resourceId} offset ${hits[0].offset} (page 33): `);
  expect(text).toContain(`${note.resourceId}: 1`);
  await (await attache.signIn()).get(`${chat.path}/search?q=rent`).expect(404);
});

test('the model can page through all hits', async () => {
  const chat = await newChat();
  await chat.render('m1', [await chat.add('a.pdf', await handbook(45, {}))]);
  const pages = [];
  for (let input = { query: 'fences' }; input;) {
    const { text } = await chat.tool('resource_search', input);
    pages.push(...text.match(/(?<=\(page )\d+/g).map(Number));
    input = JSON.parse(/more hits: resource_search (.*)\]/.exec(text)?.[1] ?? 'null');
  }
  expect(pages.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 45 }, (_, at) => at + 1));
});

test('a removed file is found no more, and its index goes with it', async () => {
  const chat = await newChat();
  const file = await chat.add('a.pdf', await handbook(41, { 33: CLAUSE }));
  await chat.send('When is the rent due?', [file]);
  expect((await search(chat, 'rent')).hits).toHaveLength(1);
  const [{ id }] = await attache.sql(
    'SELECT extraction_id AS id FROM files f JOIN attachments a ON a.file_id = f.id WHERE a.id = $1',
    [file.id],
  );
  const parts = () => attache.sql('SELECT FROM text_index_parts WHERE extraction_id = $1', [id]);
  expect(await parts()).toHaveLength(1);

  await chat.user.call('delete', `/v1/attachments/${file.id}/content`).expect(204);
  expect(await search(chat, 'rent')).toEqual({ hits: [], nextCursor: null, unsearched: [] });
  await chat.send('How high is the rent?');
  expect(provider.requests.at(-1).text).not.toContain('1,250');
  await eventually(async () => expect(await parts()).toEqual([]));
});

test('an outline gives headings, slides and sheets with where they start', async () => {
  const chat = await newChat();
  const outlineOf = async (name: string, content: string | Uint8Array) => {
    const file = await chat.add(name, content);
    const { items } = await chat.user.read(`/v1/attachments/${file.id}/outline`);
    const text = await chat.user.wholeText(file.id);
    for (const { title, offset } of items) expect(text.slice(offset, offset + 40)).toContain(title);
    return { file, items: items.map(({ title, level, page }) => [title, level, page]) };
  };
  const markdown = await outlineOf(
    'a.md',
    `# Rules\n${`${FILLER}\n`.repeat(1000)}\`\`\`\n# a comment\n\`\`\`\n## Fees\nNone.\n`,
  );
  expect(markdown.items).toEqual([
    ['Rules', 1, null],
    ['Fees', 2, null],
  ]);
  const deck = pptx(['Plan', 'Costs'].map((title) => ({ shapes: shape(title, 'title') })));
  expect((await outlineOf('a.pptx', deck)).items).toEqual([
    ['Plan', 1, 1],
    ['Costs', 1, 2],
  ]);
  const book = await xlsx({ North: [['a'], [1]], South: [['b'], [2]] });
  expect((await outlineOf('a.xlsx', book)).items).toEqual([
    ['North', 1, 1],
    ['South', 1, 2],
  ]);

  await chat.render('m1', [markdown.file]);
  expect((await chat.tool('resource_outline', { resource_id: markdown.file.resourceId })).text).toMatch(
    / Fees: offset \d+/,
  );
});

test('a quote is found despite its spacing, case and page, but not with a changed figure', async () => {
  const chat = await newChat();
  const { id } = await chat.add('a.pdf', await handbook(42, { 33: CLAUSE }));
  const check = (text: string, page: number) =>
    chat.user.read(`/v1/attachments/${id}/quote?page=${page}&text=${encodeURIComponent(text)}`);
  const found = await check('THE RENT  of 1,250', 7);
  expect(found).toMatchObject({ found: true, page: 33, boxes: [{ y: expect.closeTo(372 / 800, 1) }] });
  expect((await chat.user.wholeText(id)).slice(found.offset, found.offset + found.length)).toBe(
    'the rent of 1,250',
  );
  expect(await check('the rent of 1,350', 33)).toEqual({
    found: false,
    page: null,
    offset: null,
    length: null,
    boxes: [],
  });
  expect(await check('seeds, fences', 20)).toMatchObject({ page: 20 });
});

describe('while no worker runs', () => {
  const stalled = useModels({ own: { vision: false } }, { HISTORY_CHARS: 12_000 });

  test('a send goes with the start of the file, and says so', async () => {
    const chat = await stalled.newChat();
    const file = await chat.add('a.pdf', await handbook(40, { 33: CLAUSE }));
    await stalled.attache.worker.stop();
    await stalled.attache.sql('DELETE FROM text_indexes');
    await chat.send('When is the rent due?', [file]);
    expect(stalled.provider.requests[0].text).toContain('still being read, so not all of it was searched');
    expect((await chat.messages())[0].report).toMatchObject([{ stillReading: true }]);
  });
});
