import { randomUUID } from 'node:crypto';
import { Chat, chunksOf, swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { startHeldTurn } from './support/held-turn.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'openai-compatible'];
const { attache, provider, newChat } = useModels({
  ...Object.fromEntries(PROVIDERS.map((name) => [name, { provider: name, vision: true }])),
  counted: {},
});

describe.each(PROVIDERS)('an answer of %s', (name) => {
  test.each(['length', 'filter'] as const)(
    'that was ended by %s is followed by a notice',
    async (endedBy) => {
      const chat = await newChat(name);
      provider.script({ text: 'The total is 1,2', endedBy });
      const chunks = await chat.send('Total?');
      expect(await chat.transcript()).toEqual([
        'user: Total?',
        'assistant: The total is 1,2',
        'notice: answer_cut',
      ]);
      expect(chunks.find(({ type }) => type === 'data-notice').data.text).toContain(endedBy);
    },
  );

  test('that breaks off is kept, under a notice that is true', async () => {
    const chat = await newChat(name);
    provider.script({ text: 'So far', breaksOff: true });
    await chat.send('Go');
    const [, answer, notice] = await chat.messages();
    expect(answer.text).toBe('So far');
    expect(notice.text).toBe('The answer is incomplete. The connection to the model broke off. Try again.');
  });
});

test('an answer keeps its usage over all rounds and the order of its calls, also in a fork', async () => {
  const chat = await newChat('counted');
  const file = await chat.add('a.csv', 'n\n1200\n34\n');
  const input = { resource_id: file.resourceId, sql: 'SELECT sum(n) FROM data' };
  provider.script(
    { text: 'Adding.', tool: 'resource_query', input, usage: { input: 100, output: 10 } },
    { tool: 'no_such_tool', usage: { input: 1, output: 1 } },
    { text: 'Done.', usage: { input: 150, output: 5 } },
  );
  const chunks = await chat.send('Total?', [file]);
  await chat.send('And uncounted?');

  const usage = { inputTokens: 251, outputTokens: 16 };
  const toolCalls = [
    { input, isError: false, textOffset: 7 },
    { name: 'no_such_tool', isError: true, textOffset: 7 },
  ];
  const fork = new Chat(chat.user, (await chat.post('fork', {}).expect(201)).body.id);
  for (const messages of [await chat.messages(), await fork.messages()])
    expect(messages).toMatchObject([
      {},
      { text: 'Adding.\n\nDone.', stopped: false, usage, toolCalls },
      {},
      { usage: null },
    ]);
  expect(chunks.at(-1)).toMatchObject({ type: 'finish', messageMetadata: { usage } });
  expect(await attache.metric('attache_model_tokens_total', { model: 'counted', direction: 'input' })).toBe(
    251,
  );
  expect(await attache.metric('attache_model_tokens_total', { model: 'counted', direction: 'output' })).toBe(
    16,
  );
});

test.each([
  [402, 'payment_required', /credit/],
  [429, 'insufficient_quota', /credit/],
  [401, 'invalid_api_key', /name or key/],
  [400, 'unsupported_parameter', /refused the request/],
  [400, 'content_filter', /content filter/],
])('%i %s does not say "Try again", and the log has its code', async (status, code, advice) => {
  const chat = await newChat('openai-compatible');
  provider.otherwise = { status, code, message: 'About "my secret plan"' };
  await chat.send('my secret plan');
  const { text } = (await chat.messages())[1];
  expect(text).toMatch(advice);
  expect(text).not.toMatch(/try again/i);
  await eventually(() => expect(attache.logs).toContain(`"status":${status},"code":"${code}"`));
  expect(attache.logs).not.toContain('secret plan');
});

describe('replaceFrom', () => {
  async function thread() {
    const chat = await newChat();
    const files = [await chat.add('a.png', await swatch()), await chat.add('b.txt', 'Later words')];
    provider.script({ text: 'First' }, { text: 'Second' });
    await chat.send('One', [files[0]]);
    await chat.send('Two', [files[1]]);
    const before = await chat.messages();
    const regenerate = { text: 'One', attachmentIds: [files[0].id], replaceFrom: before[0].id };
    return { chat, files, before, regenerate };
  }
  const outline = (messages) =>
    messages.map(({ id, text, report, attachments }) => [id, text, report, attachments.map(({ id }) => id)]);

  test('replaces a message and all later ones as it accepts the new one', async () => {
    const { chat, files, before, regenerate } = await thread();
    const socket = await chat.user.listen(chat.id);
    const { hold, rest } = await startHeldTurn(provider, chat, { ...regenerate, text: 'Edited' });
    expect(await chat.messages()).toMatchObject([{ text: 'Edited', attachments: [{ id: files[0].id }] }]);
    expect(await chat.unsent()).toMatchObject([{ id: files[1].id }]);
    await socket.heard('messages.removed', { messageId: before[0].id });
    await socket.heard('attachment.detached', { attachmentId: files[1].id });
    expect(socket.all('attachment.detached')).toHaveLength(1);

    hold.release();
    await rest();
    expect(await chat.transcript()).toEqual(['user: Edited', 'assistant: Half an answer']);
    expect(provider.requests.at(-1).text).not.toMatch(/First|Later words/);
  });

  test('a refusal changes nothing', async () => {
    const { chat, before, regenerate } = await thread();
    const other = await Chat.of(chat.user);
    const refused = (change: object) => chat.post('turns', { ...regenerate, ...change });
    await refused({ text: '', attachmentIds: [] }).expect(problem(400, 'empty_message'));
    await refused({ text: 'x'.repeat(250_000) }).expect(problem(413, 'message_too_long'));
    await refused({ attachmentIds: [randomUUID()] }).expect(problem(422, 'invalid_attachments'));
    await refused({ replaceFrom: 'nonsense' }).expect(problem(404, 'not_found'));
    await other.post('turns', { text: 'Hi', replaceFrom: before[0].id }).expect(problem(404, 'not_found'));
    expect(await chat.messages()).toEqual(before);

    await startHeldTurn(provider, chat);
    await refused({}).expect(problem(409, 'conversation_busy'));
    expect((await chat.messages()).slice(0, 4)).toEqual(before);
  });

  test.each([
    [503, 'model_error'],
    [400, 'pictures_refused'],
  ])(
    'a regenerate that fails with %i before its first word keeps the earlier messages',
    async (status, code) => {
      const { chat, before, regenerate } = await thread();
      provider.otherwise = { status };
      const chunks = chunksOf((await chat.post('turns', regenerate).expect(200)).text);

      const after = await chat.messages();
      expect(outline(after.slice(0, -1))).toEqual(outline(before));
      expect(after.at(-1)).toMatchObject({ code, text: expect.not.stringContaining('next message') });
      expect(chunks).toContainEqual({ type: 'error', errorText: after.at(-1).text });
      expect(await chat.unsent()).toEqual([]);
    },
  );

  test('so does one whose process dies', async () => {
    const [{ chat, before, regenerate }, api] = [await thread(), await attache.startApi()];
    const hold = provider.hold();
    provider.script({ hold });
    const sent = chat.user
      .at(api.url)
      .post(`${chat.path}/turns`, regenerate)
      .catch(() => undefined);
    await hold.reached;
    await Promise.all([api.stop('SIGKILL'), sent]);
    await attache.sql('UPDATE conversations SET turn_expires_at = now() WHERE id = $1', [chat.id]);
    await eventually(async () => expect(await chat.busy()).toBe(false));
    expect(outline((await chat.messages()).slice(0, -1))).toEqual(outline(before));
  });

  test('a message whose file was taken out can still be regenerated', async () => {
    const { chat, files, regenerate } = await thread();
    await chat.user.delete(`/v1/attachments/${files[0].id}/content`).expect(204);
    await chat.post('turns', regenerate).expect(200);
    expect(await chat.transcript()).toEqual(['user: One', 'assistant: OK']);
  });

  test('an edit that fails keeps the new words', async () => {
    const { chat, regenerate } = await thread();
    provider.otherwise = { status: 503 };
    await chat.post('turns', { ...regenerate, text: 'Edited' }).expect(200);
    expect(await chat.transcript()).toEqual(['user: Edited', 'notice: model_error']);
  });
});
