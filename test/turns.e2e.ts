import { randomUUID } from 'node:crypto';
import { readUIMessageStream } from 'ai';
import { textPdf } from './fixtures/pdf.ts';
import { Chat, swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { followTurn, startHeldTurn } from './support/held-turn.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'openai-compatible'];

const { attache, provider, newChat } = useModels(
  {
    ...Object.fromEntries(PROVIDERS.map((name) => [name, { provider: name, vision: true }])),
    small: { contextChars: 8000, instructions: 'Be brief.' },
    forgetful: { replay: 'descriptor', tools: false },
    hosted: { provider: 'external' },
  },
  { HISTORY_CHARS: 6000, CONTEXT_CHARS: 24_000 },
);

const lines = (word: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${word} line ${index}\n`).join('');

const heldTurn = (chat: Chat, init?: RequestInit) => startHeldTurn(provider, chat, {}, init);

describe.each(PROVIDERS)('a turn on %s', (name) => {
  test('streams and stores the answer, with text in every turn and pixels in their own', async () => {
    const chat = await newChat(name);
    const socket = await chat.user.listen(chat.id);
    const files = [
      await chat.add('notes.txt', 'The gate code is 4471.'),
      await chat.add('a.png', await swatch()),
    ];
    provider.script({ text: 'It is 4471.' });
    const chunks = await chat.send('What is the code?', files);

    const [question, answer] = await chat.messages();
    const report = [
      { resourceId: files[0].resourceId, sentAs: 'text', chars: 22, pagesShown: [] },
      { resourceId: files[1].resourceId, sentAs: 'pixels', chars: 0, pagesShown: [1] },
    ].map((entry) => ({ ...entry, truncated: false, pagesNotShown: [], pages: [], warnings: [] }));
    expect(question).toMatchObject({
      role: 'user',
      text: 'What is the code?',
      report,
      attachments: files.map(({ id }) => ({ id, messageId: question.id })),
    });
    expect(answer).toMatchObject({ role: 'assistant', text: 'It is 4471.', code: null, attachments: [] });
    const stream = ReadableStream.from(chunks);
    const streamed = (await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }))).at(-1);
    expect(streamed).toMatchObject({
      id: answer.id,
      parts: [
        { type: 'data-report', data: { messageId: question.id, report } },
        { type: 'step-start' },
        { type: 'text', text: 'It is 4471.' },
      ],
    });
    await socket.heard('turn.ended', { messageId: answer.id });
    expect(socket.all('message.created').map(({ messageId }) => messageId)).toEqual([question.id, answer.id]);
    expect(await chat.unsent()).toEqual([]);

    await chat.send('And again?');
    await chat.send('Once more?');
    const [first, second, third] = provider.requests;
    const pixels = await (await chat.user.download(files[1].id, 'variant=model')).arrayBuffer();
    expect(first.pictures.map(({ bytes }) => bytes)).toEqual([Buffer.from(pixels)]);
    expect(second.pictures).toEqual([]);
    expect(second.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
    expect(second.messages[0].text).toMatch(/4471[^]*a\.png[^]*resource_view/);
    expect(third.messages.slice(0, 3)).toEqual(second.messages);
  });

  test('an error inside a 200 stream keeps what was said, and quotes nothing of the provider', async () => {
    const chat = await newChat(name);
    const file = await chat.add('a.png', await swatch());
    provider.script({ text: 'So far', status: 500, inStream: true, message: 'choked on "my secret plan"' });
    const chunks = await chat.send('my secret plan', [file]);

    expect(await chat.transcript()).toEqual([
      'user: my secret plan',
      'assistant: So far',
      'notice: model_error',
    ]);
    expect(chunks).toContainEqual({
      type: 'data-notice',
      data: expect.objectContaining({ code: 'model_error' }),
    });
    expect(chunks).toContainEqual({ type: 'error', errorText: (await chat.messages())[2].text });
    expect(JSON.stringify(chunks) + attache.logs).not.toContain('secret plan');
    expect(await chat.unsent()).toEqual([]);
  });
});

describe('refusals', () => {
  test('each has its code, and stores nothing', async () => {
    const chat = await newChat();
    const other = await Chat.of(chat.user);
    const [ready, sent] = [await chat.add('a.txt', 'a'), await chat.add('b.txt', 'b')];
    const failed = await chat.user.add(chat.id, 'broken.pdf', '%PDF-1.7\nnothing follows');
    await chat.send('', [sent]);

    await chat.request(' \n').expect(problem(400, 'empty_message'));
    await chat.post('turns', { text: 7 }).expect(problem(400, 'invalid_args'));
    await chat.request('x'.repeat(24_001)).expect(problem(413, 'message_too_long'));
    await chat.request('x'.repeat(2_000_000)).expect(problem(413, 'message_too_long'));
    await (await newChat('hosted')).request('Hi').expect(problem(409, 'no_model'));
    for (const bad of [sent, failed, await other.add('c.txt', 'c'), { id: randomUUID() }, { id: 'nonsense' }])
      await chat.request('Hi', [ready, bad]).expect(problem(422, 'invalid_attachments'));

    expect(await chat.transcript()).toEqual(['user: ', 'assistant: OK']);
    expect((await chat.unsent()).map(({ id }) => id)).toEqual([ready.id, failed.id]);
  });

  test('of a send and a discard that race, exactly one wins', async () => {
    const chat = await newChat();
    for (let round = 0; round < 8; round++) {
      const file = await chat.add('race.txt', `round ${round}`);
      const discard = () => chat.user.delete(`/v1/attachments/${file.id}`);
      const [sent, discarded] = await Promise.all([
        chat.request('Take it', [file]),
        round % 2 ? discard() : chat.user.get('/v1/me').then(discard),
      ]);
      expect([
        [200, 409],
        [422, 204],
      ]).toContainEqual([sent.status, discarded.status]);
      if (sent.ok) expect(provider.requests.at(-1).text).toContain(`round ${round}`);
    }
  });
});

describe('a running turn', () => {
  let otherApi: string;
  beforeAll(async () => (otherApi = (await attache.startApi()).url));
  const elsewhere = (chat: Chat) => new Chat(chat.user.at(otherApi), chat.id);

  test('holds its chat on every API, and any can stop it', async () => {
    const chat = await newChat();
    const { rest } = await heldTurn(chat);
    const [{ id }] = await chat.messages();
    await elsewhere(chat).request('Me too').expect(problem(409, 'conversation_busy'));
    await chat.user.delete(`${chat.path}/messages?from=${id}`).expect(problem(409, 'conversation_busy'));

    await elsewhere(chat).user.delete(`${chat.path}/turn`).expect(204);
    expect((await rest()).slice(-2)).toMatchObject([{ type: 'text-end' }, { type: 'finish' }]);
    expect(await chat.messages()).toMatchObject([{ text: 'Go' }, { text: 'Half', stopped: true }]);
    await eventually(() => expect(provider.requests[0].aborted).toBe(true));
    await chat.send('Next');
    await chat.user.delete(`${chat.path}/turn`).expect(204);
  });

  test('goes on and is stored when its client leaves', async () => {
    const chat = await newChat();
    const leave = new AbortController();
    const { hold } = await heldTurn(chat, { signal: leave.signal });
    leave.abort();
    expect(await chat.busy()).toBe(true);
    hold.release();
    await eventually(async () => expect(await chat.transcript()).toContain('assistant: Half an answer'));
  });

  test('ends with its session', async () => {
    const chat = await newChat();
    const { rest } = await heldTurn(chat);
    await attache.host.delete(`/v1/sessions/${chat.user.session.id}`).expect(204);
    await rest();
    await eventually(() => expect(provider.requests[0].aborted).toBe(true));
    const again = new Chat(await attache.signIn({ userId: chat.user.session.userId }), chat.id);
    expect(await again.busy()).toBe(false);
  });

  test('ends with its chat', async () => {
    const chat = await newChat();
    const { rest } = await heldTurn(chat);
    await chat.user.delete(chat.path).expect(204);
    await rest();
    await eventually(() => expect(provider.requests[0].aborted).toBe(true));
  });

  test('is finished by an API that drains', async () => {
    const [chat, api] = [await newChat(), await attache.startApi()];
    const { hold, rest } = await heldTurn(new Chat(chat.user.at(api.url), chat.id));
    const stopped = api.stop('SIGTERM');
    await eventually(() => expect(api.output).toContain('draining'));
    hold.release();
    await Promise.all([rest(), stopped]);
    expect(await chat.transcript()).toEqual(['user: Go', 'assistant: Half an answer']);
  });

  test('can be picked up from its start on any API, while it runs', async () => {
    const chat = await newChat();
    await chat.user.get(`${chat.path}/turn`).expect(204);
    const { hold, rest } = await heldTurn(chat);
    const followers = [await followTurn(elsewhere(chat)), await followTurn(chat)];
    await (await attache.signIn()).get(`${chat.path}/turn`).expect(404);
    hold.release();

    const chunks = await rest();
    for (const follower of followers) expect(await follower.rest()).toEqual(chunks);
    await chat.user.get(`${chat.path}/turn`).expect(204);
  });

  test('keeps what was shown when its process dies, and tells whoever follows it', async () => {
    const [chat, api] = [await newChat(), await attache.startApi()];
    await heldTurn(new Chat(chat.user.at(api.url), chat.id));
    await api.stop('SIGKILL');
    await attache.emptyRedis();
    const follower = await followTurn(chat);
    await attache.sql('UPDATE conversations SET turn_expires_at = now() WHERE id = $1', [chat.id]);

    const chunks = await follower.rest();
    expect(chunks.slice(-4)).toMatchObject([
      { type: 'text-end' },
      { type: 'data-notice', data: { code: 'interrupted' } },
      { type: 'error' },
      { type: 'finish' },
    ]);
    expect(await chat.transcript()).toEqual(['user: Go', 'assistant: Half', 'notice: interrupted']);
    expect((await chat.messages())[1].id).toBe(chunks[0].messageId);
    await chat.send('Again');
  });

  test('leaves no copy of its stream behind', async () => {
    const chat = await newChat();
    await chat.send('Go');
    const age =
      "UPDATE turn_chunks SET created_at = now() - interval '1 hour' WHERE conversation_id = $1 RETURNING 1";
    expect(await attache.sql(age, [chat.id])).not.toEqual([]);
    await eventually(async () => expect(await attache.sql(age, [chat.id])).toEqual([]));
  });

  test('ends with a notice when the model falls silent', async () => {
    const [chat, api] = [await newChat(), await attache.startApi({ MODEL_SILENCE_S: 0.5 })];
    provider.script({ hold: provider.hold() });
    await new Chat(chat.user.at(api.url), chat.id).send('Go', [await chat.add('a.png', await swatch())]);
    expect(await chat.transcript()).toEqual(['user: Go', 'notice: model_error']);
    expect(await chat.unsent()).toEqual([]);
  });
});

describe('the budget', () => {
  test('short files go whole, long ones share the rest, and a preview shows the same', async () => {
    const chat = await newChat();
    const files = [
      await chat.add('short.txt', lines('short', 10)),
      await chat.add('long.txt', lines('long', 2000)),
      await chat.add('long.pdf', await textPdf(Array(20).fill(lines('page', 40)))),
    ];
    const draft = { text: 'Compare', attachmentIds: files.map(({ id }) => id) };
    const { body: preview } = await chat.post('preview', draft).expect(200);
    await chat.send('Compare', files);

    const [{ report }] = await chat.messages();
    expect(report.map(({ truncated }) => truncated)).toEqual([false, true, true]);
    const total = report.reduce((sum, { chars }) => sum + chars, 0);
    expect(total).toBeLessThanOrEqual(6000);
    expect(total).toBeGreaterThan(5900);
    const { text } = provider.requests[0];
    expect(text.match(/\[Cut: .*resource_read/g)).toHaveLength(2);
    expect(preview).toMatchObject({ budgetChars: 6000, files: report });
    expect([...preview.files.map(({ parts }) => parts[0].text), 'Compare'].join('\n')).toBe(text);
  });

  test('old files shrink to descriptors before any message drops', async () => {
    const chat = await newChat('small');
    for (let turn = 0; turn < 7; turn++)
      await chat.send(`Question ${turn}`, [await chat.add(`${turn}.txt`, lines(`file${turn}`, 400))]);

    for (const { system, text } of provider.requests)
      expect((system + text).length).toBeLessThanOrEqual(8000);
    const { system, text } = provider.requests.at(-1);
    expect(system).toMatch(/^Be brief\./);
    expect(text).toMatch(/name="0\.txt"[^]*Question 0[^]*file6 line 0/);
    expect(text).not.toContain('file0 line');
  });

  test('a model that replays descriptors, and has no tools, is given neither old text nor tools', async () => {
    const chat = await newChat('forgetful');
    await chat.send('One', [await chat.add('a.txt', 'Only once')]);
    await chat.send('Two');
    expect(provider.requests.map(({ text }) => text.includes('Only once'))).toEqual([true, false]);
    expect(provider.requests[1]).toMatchObject({ tools: [], text: expect.stringContaining('a.txt') });
  });
});

test('rewinding removes a message and all later ones, and returns their files', async () => {
  const chat = await newChat();
  const [kept, returned] = [await chat.add('a.txt', 'a'), await chat.add('b.txt', 'b')];
  await chat.send('One', [kept]);
  await chat.send('Two', [returned]);
  const socket = await chat.user.listen(chat.id);
  const { id } = (await chat.messages())[2];
  const rewind = (from: string) => chat.user.delete(`${chat.path}/messages?from=${from}`);

  await chat.user.delete(`/v1/conversations/${await chat.user.newChat()}/messages?from=${id}`).expect(404);
  await chat.user.delete(`${chat.path}/messages`).expect(problem(400, 'invalid_args'));
  await rewind('nonsense').expect(problem(404, 'not_found'));
  await rewind(id).expect(204);

  expect(await chat.transcript()).toEqual(['user: One', 'assistant: OK']);
  const [row] = await chat.unsent();
  expect(row).toMatchObject({ id: returned.id, messageId: null });
  await socket.heard('attachment.detached', { attachmentId: row.id, version: row.version });
  await socket.heard('messages.removed', { messageId: id });
  await chat.send('Two, better', [row]);
});

test('an empty answer becomes a notice, and text that PostgreSQL cannot hold is stored without it', async () => {
  const chat = await newChat();
  provider.script({}, { text: 'a\0b' });
  await chat.send('x\0y');
  await chat.send('Again');
  expect(await chat.transcript()).toEqual([
    'user: xy',
    'notice: model_error',
    'user: Again',
    'assistant: ab',
  ]);
});
