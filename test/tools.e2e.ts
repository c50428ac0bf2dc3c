import { mixedPdf, textPdf } from './fixtures/pdf.ts';
import { Chat, swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'openai-compatible'];

const { provider, newChat } = useModels(
  {
    ...Object.fromEntries(PROVIDERS.map((name) => [name, { provider: name, vision: true }])),
    blind: { vision: false },
    small: { vision: true, contextChars: 12_000 },
  },
  { MAX_PICTURES: 2 },
);

const lines = (count: number, word = 'Clause') =>
  Array.from({ length: count }, (_, index) => `${word} ${index} says little of note.\n`).join('');

/** Makes the call that the last note in the request spells out. */
function followNote({ text, toolResults }) {
  const [, tool, input] = [...[text, ...toolResults].join('').matchAll(/(resource_\w+) (\{.*?\})/g)].at(-1);
  return { tool, input: JSON.parse(input) };
}

const fenced = (text: string) => /<content-(\w+)>\n([^]*)<\/content-\1>/.exec(text)[2];

test('a phrase on the last page of a 300-page PDF is found and read', async () => {
  const chat = await newChat();
  const pages = [
    ...Array(299).fill(lines(20)),
    'The penalty for late delivery is\nnine hundred crowns a day.',
  ];
  const file = await chat.add('contract.pdf', await textPdf(pages));
  const input = { resource_id: file.resourceId, query: 'late DELIVERY is nine' };
  provider.script({ text: 'Looking.', tool: 'resource_search', input }, followNote, {
    text: 'Nine hundred.',
  });
  const chunks = await chat.send('Summarise this', [file]);

  const { text, toolResults } = provider.requests.at(-1);
  expect(text).not.toContain('crowns');
  expect(toolResults).toEqual([
    expect.stringMatching(/\(page 300\): .*late delivery/),
    expect.stringMatching(/crowns a day[^]*The file ends here/),
  ]);
  expect((await chat.messages())[1]).toMatchObject({
    text: 'Looking.\n\nNine hundred.',
    toolCalls: [{ name: 'resource_search', input, isError: false }, { name: 'resource_read' }],
  });
  expect(chunks).toContainEqual(expect.objectContaining({ type: 'tool-input-available', input }));

  await chat.send('Thanks');
  expect(provider.requests.at(-1).toolResults).toEqual([]);
});

test('following the cut notes gives all of a file, each character once', async () => {
  const chat = await newChat();
  const content = lines(4000);
  const { messages } = await chat.render('m1', [await chat.add('long.txt', content)]);
  let [{ text }] = messages[0].parts;
  let whole = fenced(text);
  while (!text.includes('The file ends here')) {
    const { tool, input } = followNote({ text, toolResults: [] });
    ({ text } = await chat.tool(tool, input));
    expect(text.length).toBeLessThan(21_000);
    whole += fenced(text);
  }
  expect(whole).toBe(content);
});

test('a phrase on a scanned page is found and read', async () => {
  const chat = await newChat();
  const scan = 'The boiler was serviced on the ninth of March and passed every check.';
  const file = await chat.add('log.pdf', await mixedPdf([{ text: 'Service log' }, { scan }]));
  await chat.render('m1', [file]);
  const resource_id = file.resourceId;
  expect((await chat.tool('resource_read', { resource_id, page: 2 })).text).toContain('passed every check');
  expect((await chat.tool('resource_search', { resource_id, query: 'ninth of march' })).text).toContain(
    '(page 2)',
  );
  expect((await chat.tool('resource_search', { resource_id, query: 'April' })).text).toContain('not found');
});

test('a total over 40,000 rows is exact, and a wrong name is answered with the right ones', async () => {
  const chat = await newChat();
  const cents = Array.from({ length: 40_000 }, (_, index) => (index * 7919) % 100_000);
  const rows = cents.map((amount, index) => `${index},${(amount / 100).toFixed(2)}\n`);
  const file = await chat.add('ledger.csv', `entry,amount\n${rows.join('')}`);
  const query = (sql: string) => ({ tool: 'resource_query', input: { resource_id: file.resourceId, sql } });
  provider.script(
    query('SELECT sum(price) FROM data'),
    query('SELECT sum(amount) FROM data'),
    query('SELECT * FROM data'),
  );
  await chat.send('Total?', [file]);

  const { text, toolResults } = provider.requests.at(-1);
  expect(text).toContain('table "data" ("entry", "amount")');
  expect(toolResults[0]).toMatch(/failed[^]*data[^]*amount/);
  expect(toolResults[1]).toContain(`[${cents.reduce((sum, amount) => sum + amount) / 100}]`);
  expect(toolResults[2]).toContain('[Cut: the result has more rows');
});

test.each(PROVIDERS)('on %s, an old picture is viewed again, and gone from the turn after', async (name) => {
  const chat = await newChat(name);
  const file = await chat.add('a.png', await swatch());
  await chat.send('Look', [file]);
  for (let turn = 0; turn < 10; turn++) await chat.send(`Turn ${turn}`);
  provider.script(followNote);
  const chunks = await chat.send('What colour was it?');
  await chat.send('Thanks');

  const [asked, viewed, after] = provider.requests.slice(-3);
  expect([asked.pictures, viewed.pictures, after.pictures]).toEqual([[], provider.requests[0].pictures, []]);
  expect(JSON.stringify(chunks)).not.toContain(viewed.pictures[0].bytes.toString('base64'));
  expect((await chat.messages()).at(-3).toolCalls).toEqual([
    { name: 'resource_view', input: { resource_id: file.resourceId }, isError: false, textOffset: 0 },
  ]);
});

test('a tool reaches only files that were sent in its own chat', async () => {
  const chat = await newChat();
  const [own, unsent] = [await chat.add('own.txt', 'mine'), await chat.add('unsent.txt', 'secret')];
  await chat.render('m1', [own]);
  const foreign = [];
  for (const other of [await Chat.of(chat.user), await newChat()]) {
    foreign.push(await other.add('theirs.csv', 'a\nsecret\n'));
    await other.render('m1', foreign.slice(-1));
  }

  for (const resource_id of [unsent, ...foreign].flatMap(({ id, resourceId }) => [id, resourceId])) {
    for (const name of ['resource_read', 'resource_search', 'resource_query', 'resource_view']) {
      const { isError, text } = await chat.tool(name, {
        resource_id,
        query: 'secret',
        sql: 'SELECT * FROM data',
      });
      expect([isError, text]).toEqual([true, expect.stringContaining(own.resourceId)]);
      expect(text).not.toMatch(/secret|theirs|unsent\.txt/);
    }
  }
});

test('an offset indexes the whole text beside a page too', async () => {
  const chat = await newChat();
  const file = await chat.add('three.pdf', await textPdf(['First page', 'Second page', 'Third page']));
  await chat.render('m1', [file]);
  const get = async (path: string) =>
    (await chat.user.get(`/v1/attachments/${file.id}/${path}`).expect(200)).body;
  const read = async (input: object) =>
    fenced((await chat.tool('resource_read', { resource_id: file.resourceId, ...input })).text);

  const [{ offset, page }] = (await get('search?q=second')).items;
  expect(await read({ offset, page })).toMatch(/^Second page/);
  expect(await read({ page, skip: '[Page 2]\n'.length })).toMatch(/^Second page/);

  const pieces = [];
  for (let next = 0; next !== null && pieces.length < 10;) {
    const { text, nextOffset } = await get(`text?page=2&limit=9&offset=${next}`);
    pieces.push(text);
    next = nextOffset;
  }
  expect(pieces).toEqual(['[Page 2]\n', 'Second pa', 'ge\n', '']);
});

test('a mistaken call gets advice, and one that is merely sloppy works', async () => {
  const chat = await newChat('blind');
  const file = await chat.add('two.pdf', await textPdf(['First page', 'Second page']));
  await chat.render('m1', [file]);
  const resource_id = file.resourceId;
  for (const [name, input, advice] of [
    ['resource_read', {}, 'resource_id'],
    ['resource_read', { resource_id, page: 3 }, 'from 1 to 2'],
    ['resource_read', { resource_id, offset: -1 }, 'offset'],
    ['resource_search', { resource_id, query: ' ' }, 'query'],
    ['resource_query', { resource_id, sql: 'SELECT * FROM table_1' }, 'has no tables'],
    ['resource_view', { resource_id }, 'not known to see'],
  ] as const)
    expect(await chat.tool(name, input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(advice),
    });

  expect(fenced((await chat.tool('resource_read', { resource_id, page: '2', offset: null })).text)).toBe(
    '[Page 2]\nSecond page\n',
  );
  await chat
    .post('tools/resource_burn', { format: 'anthropic', input: {} })
    .expect(problem(404, 'not_found'));

  provider.script({ tool: 'resource_burn' }, { text: 'Sorry' });
  await chat.send('Burn it');
  expect((await chat.messages()).at(-1)).toMatchObject({
    text: 'Sorry',
    toolCalls: [{ name: 'resource_burn', isError: true }],
  });
});

test('a model that never stops reading stays within its context', async () => {
  const chat = await newChat('small');
  await chat.send('One', [await chat.add('old.txt', lines(500, 'Old'))]);
  const file = await chat.add('new.txt', lines(500));
  provider.otherwise = { tool: 'resource_read', input: { resource_id: file.resourceId } };
  await chat.send('Two', [file]);

  const rounds = provider.requests.slice(1);
  expect(rounds.at(-1).body.tool_choice).toBe('none');
  expect(rounds.map(({ text }) => text.includes('Old 0'))).toEqual(expect.arrayContaining([true, false]));
  for (const { system, text, toolResults } of rounds)
    expect([system, text, ...toolResults].join('').length).toBeLessThanOrEqual(12_000);
  expect(rounds.at(-1).toolResults.at(-1)).toContain('no room for more results');
  expect((await chat.transcript()).at(-1)).toBe('notice: model_error');
});

test('a turn has ten rounds, and the last is for the answer', async () => {
  const chat = await newChat();
  const file = await chat.add('a.txt', 'Short');
  const again = { tool: 'resource_read', input: { resource_id: file.resourceId } };
  provider.otherwise = ({ body }) => (body.tool_choice === 'none' ? { text: 'Done' } : again);
  await chat.send('Read', [file]);
  expect(provider.requests).toHaveLength(10);
  expect(await chat.transcript()).toEqual(['user: Read', 'assistant: Done']);
});

test('viewed pictures count towards the limit of a request', async () => {
  const chat = await newChat();
  const file = await chat.add('a.png', await swatch());
  const view = { tool: 'resource_view', input: { resource_id: file.resourceId } };
  provider.script(view, view);
  await chat.send('Look', [file]);
  expect(provider.requests.map(({ pictures }) => pictures.length)).toEqual([1, 2, 2]);
  expect(provider.requests[2].toolResults[1]).toContain('no room for more pictures');
});
