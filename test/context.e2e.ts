import { chineseText, figuresCsv } from './fixtures/costly-text.ts';
import { resourceIdsIn, swatch, useModels } from './support/chat.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'openai-compatible'];
// What is learnt of a model stays with its name, so each test has a model of its own.
const OWN = [
  'usual',
  'reading',
  'tiny',
  'proxied',
  'toolless',
  'gemma',
  'cramped',
  'roomy',
  'speechless',
  'equipped',
];

const { attache, provider, newChat } = useModels({
  ...Object.fromEntries(PROVIDERS.map((name) => [name, { provider: name, vision: true }])),
  ...Object.fromEntries(OWN.map((name) => [name, {}])),
  claude: { provider: 'anthropic', model: 'claude-opus-5-5', contextChars: 12_000 },
  told: { contextTokens: 8000 },
});

const objections = () => provider.requests.flatMap(({ objection }) => objection ?? []);
const read = (request) => ({ tool: 'resource_read', input: { resource_id: resourceIdsIn(request).at(-1) } });

describe('a prompt is budgeted by its cost', () => {
  test.each([
    ['figures', (turn: number) => figuresCsv(55_000, turn)],
    ['Chinese', (turn: number) => `${turn}${chineseText(55_000)}`],
  ])('four files of %s never overflow 128,000 tokens, and the last goes whole', async (_, content) => {
    provider.contextTokens = 128_000;
    const chat = await newChat('usual');
    for (let turn = 1; turn <= 4; turn++)
      await chat.send(`Question ${turn}`, [await chat.add(`${turn}.csv`, content(turn))]);

    expect(objections()).toEqual([]);
    const { report } = (await chat.messages()).at(-2);
    expect([report[0], report[3]]).toMatchObject([
      { sentAs: 'descriptor' },
      { sentAs: 'text', truncated: false },
    ]);
  });

  const towns = (rare: string) =>
    `order,town\n${Array.from({ length: 3000 }, (_, at) => `${at},${at === 2500 ? rare : 'Leeds'}\n`).join('')}`;

  test('a file that fits in characters, but not in tokens, gives what matches the question', async () => {
    const chat = await newChat('told');
    await chat.send('Which one went to Zanzibar?', [await chat.add('a.csv', towns('Zanzibar'))]);
    expect(provider.requests.at(-1).text).toContain('2500,Zanzibar');
  });

  test('a follow-up gets its rows from a file that has had to make way for later ones', async () => {
    const chat = await newChat('usual');
    await chat.send('Keep this', [await chat.add('a.csv', towns('Zanzibar'))]);
    for (const turn of [1, 2, 3])
      await chat.send('Keep this', [await chat.add(`${turn}.txt`, `${turn}${chineseText(45_000)}`)]);
    expect(provider.requests.at(-1).text).not.toContain('Zanzibar');
    await chat.send('Which one went to Zanzibar?');
    expect(provider.requests.at(-1).text).toContain('2500,Zanzibar');
  });

  test("tool results stay within the model's context too", async () => {
    provider.contextTokens = 8000;
    const chat = await newChat('told');
    provider.otherwise = (request) =>
      request.body.tool_choice === 'none' ? { text: 'Done' } : read(request);
    await chat.send('Read it all', [await chat.add('a.txt', chineseText(50_000))]);

    expect(objections()).toEqual([]);
    expect(provider.requests[1].toolResults[0]).toContain('承租人');
    expect((await chat.transcript()).at(-1)).toBe('assistant: Done');
  });
});

describe('after an overflow', () => {
  test.each(PROVIDERS)('%s is sent less, the picture is not blamed, and the report is true', async (name) => {
    provider.contextTokens = 16_000;
    const chat = await newChat(name);
    const files = [await chat.add('a.csv', figuresCsv(55_000)), await chat.add('a.png', await swatch())];
    const chunks = await chat.send('Add it up', files);

    expect(await chat.transcript()).toEqual(['user: Add it up', 'assistant: OK']);
    expect(objections().length).toBeGreaterThan(0);
    const accepted = provider.requests.at(-1);
    expect(accepted.pictures).toHaveLength(1);
    const [{ report }] = await chat.messages();
    expect(report[0].truncated).toBe(true);
    expect(report[0].chars).toBeGreaterThan(4000);
    expect(report[0].chars).toBeLessThan(accepted.text.length);
    expect(chunks.findLast(({ type }) => type === 'data-report').data.report).toEqual(report);

    const refusals = objections().length;
    await chat.send('And again?');
    expect((await chat.transcript()).at(-1)).toBe('assistant: OK');
    // Responses does not name the context, so there is nothing to remember.
    if (name !== 'openai') expect(objections()).toHaveLength(refusals);
  });

  test('in a later round, the turn goes on where it was', async () => {
    provider.contextTokens = 24_000;
    const chat = await newChat('reading');
    provider.script((request) => ({ ...read(request), text: 'Reading.' }), { text: 'Done.' });
    await chat.send('Read it', [await chat.add('a.txt', chineseText(18_000))]);

    expect(provider.requests.slice(0, 2).map(({ objection }) => Boolean(objection))).toEqual([false, true]);
    expect((await chat.messages())[1]).toMatchObject({
      text: 'Reading.\n\nDone.',
      toolCalls: [{ isError: false }],
    });
  });

  test('a message that cannot fit says so, and the next one works', async () => {
    provider.contextTokens = 6000;
    const chat = await newChat('tiny');
    await chat.send(chineseText(9000));
    await chat.send('Hello');
    const [, notice, , answer] = await chat.messages();
    expect(notice).toMatchObject({ code: 'model_error', text: expect.stringContaining('Shorten it') });
    expect(answer.text).toBe('OK');
  });

  test("a proxy's 413 for text alone counts as one", async () => {
    const chat = await newChat('proxied');
    provider.otherwise = ({ raw }) => (raw.length > 30_000 ? { status: 413 } : { text: 'OK' });
    await chat.send('Add it up', [await chat.add('a.csv', figuresCsv(55_000))]);
    expect((await chat.transcript()).at(-1)).toBe('assistant: OK');
  });
});

test('a model that refuses tools is asked again without, and from then on', async () => {
  const chat = await newChat('toolless');
  provider.otherwise = ({ tools }) =>
    tools.length > 0 ? { status: 400, message: 'x does not support tools' } : { text: 'Hi' };
  await chat.send('Hello');
  await chat.send('Again');
  expect(provider.requests.map(({ system }) => system.includes('resource_read'))).toEqual([
    true,
    false,
    false,
  ]);
  expect((await chat.transcript()).at(-1)).toBe('assistant: Hi');
  expect((await chat.user.read('/v1/me')).abilities.tools).toBe(false);
});

test('a file that a filter refuses does not fail the later turns', async () => {
  const chat = await newChat('usual');
  provider.otherwise = ({ text }) =>
    text.includes('Forbidden words') ? { status: 400, code: 'content_filter' } : { text: 'Hi' };
  await chat.send('Read', [await chat.add('a.txt', 'Forbidden words')]);
  await chat.send('Hello');
  expect(await chat.transcript()).toEqual([
    'user: Read',
    'notice: model_error',
    'user: Hello',
    'assistant: Hi',
  ]);
  expect((await chat.messages())[2].report).toMatchObject([{ sentAs: 'descriptor' }]);
});

test('thinking that a gateway refuses as stale is left out, and the turn goes on', async () => {
  const chat = await newChat('usual');
  provider.script((request) => ({ ...read(request), thinking: 'Hmm' }));
  const stale = { status: 400, message: 'The block is bound to a different conversation' };
  provider.otherwise = ({ raw }) => (raw.includes('reasoning_details') ? stale : { text: 'Done' });
  await chat.send('Read', [await chat.add('a.txt', 'Words')]);
  expect(provider.requests).toHaveLength(3);
  expect((await chat.transcript()).at(-1)).toBe('assistant: Done');
});

test.each([
  [{ CONTEXT_CHARS: 300 }, /Bad setting CONTEXT_CHARS: must be at least \d+/],
  [
    { MODELS: '{"own": {"provider": "external", "contextChars": 300}}' },
    /Bad setting MODELS.own.contextChars/,
  ],
])('%j holds no message, and is refused at start', async (settings, refusal) => {
  await expect(attache.startApi(settings)).rejects.toThrow(refusal);
});

test("Claude's thinking survives a history that shrinks between rounds", async () => {
  const chat = await newChat('claude');
  for (const name of ['a', 'b'])
    await chat.send('Keep this', [await chat.add(`${name}.txt`, `${name} word\n`.repeat(2000))]);
  provider.reset();
  provider.script(...Array(3).fill((request) => ({ ...read(request), thinking: 'Hmm' })));
  await chat.send('Read on');

  expect(provider.requests.at(-1).messages[0].text).not.toBe(provider.requests[0].messages[0].text);
  expect(objections()).toEqual([]);
  expect((await chat.transcript()).at(-1)).toBe('assistant: OK');
});

describe('Ollama', () => {
  const ollama = (contextTokens: number) =>
    ({ style: 'ollama', sees: true, tools: false, contextTokens }) as const;

  test('answers "Hello" with a model that has no tools', async () => {
    provider.listing = ollama(4096);
    const chat = await newChat('gemma');
    await chat.send('Hello');
    expect(await chat.transcript()).toEqual(['user: Hello', 'assistant: OK']);
    expect(objections()).toEqual([]);
  });

  test('is sent what fits its default context, and the user is told that this is little', async () => {
    provider.listing = ollama(4096);
    const chat = await newChat('cramped');
    const chunks = await chat.send('Add it up', [await chat.add('a.csv', figuresCsv(55_000))]);
    await chat.send('And the rates?');

    for (const { text } of provider.requests) expect(text).toMatch(/id,amount,rate,units[^]*Add it up/);
    const [{ report }, , notice] = await chat.messages();
    expect(report[0].chars).toBeGreaterThan(1000);
    expect(notice).toMatchObject({ code: 'context_small', text: expect.stringContaining('4,096') });
    expect(chunks.map(({ type }) => type)).not.toContain('error');
  });

  test('has room for a file and a query in its default context, with a model that takes tools', async () => {
    provider.listing = { ...ollama(4096), tools: true };
    const chat = await newChat('equipped');
    const file = await chat.add('a.csv', figuresCsv(55_000));
    provider.script({
      tool: 'resource_query',
      input: { resource_id: file.resourceId, sql: 'SELECT max(id) FROM data' },
    });
    await chat.send('How many?', [file]);
    expect(provider.requests[1].text).toMatch(/id,amount,rate,units[^]*How many/);
    expect((await chat.messages())[1].toolCalls).toMatchObject([{ isError: false }]);
  });

  test('is sent a whole file when its real context is larger', async () => {
    provider.listing = ollama(65_536);
    const chat = await newChat('roomy');
    await chat.send('Add it up', [await chat.add('a.csv', figuresCsv(40_000))]);
    expect(await chat.messages()).toMatchObject([{ report: [{ truncated: false }] }, { text: 'OK' }]);
  });

  test('is not sent a message whose start it would drop', async () => {
    provider.listing = ollama(4096);
    const chat = await newChat('speechless');
    await chat.send(chineseText(9000));
    expect(provider.requests).toEqual([]);
    expect((await chat.messages())[1].text).toContain('Shorten it');
  });
});
