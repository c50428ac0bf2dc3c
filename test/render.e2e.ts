import Anthropic from '@anthropic-ai/sdk';
import { jest } from '@jest/globals';
import OpenAI from 'openai';
import pg from 'pg';
import { AttachmentQueries, MembersRepository } from '#attachments';
import { Database } from '#common';
import { ExtractionsRepository } from '#content';
import { Messages, MessagesRepository } from '#conversations';
import { promptLimits } from '#prompt';
import { loadSettings } from '#settings';
import { Chooser, PromptLoader, Prompts } from '#turns';
import { Chat, swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';

const { attache, provider, newChat } = useModels({
  host: { provider: 'external', vision: true, instructions: 'Be kind.' },
  own: { vision: true },
});

const entry = (key: string, ...attachmentIds: string[]) => ({ key, attachmentIds });
const render = (chat: Chat, messages: object[], more = {}) =>
  chat.post('render', { format: 'ai-sdk', messages, ...more });

async function chatWithFiles() {
  const chat = await newChat();
  return {
    chat,
    text: await chat.add('a.txt', 'File words'),
    picture: await chat.add('a.png', await swatch()),
  };
}

test('only the current message gets pixels, the files become sent, and a repeat changes nothing', async () => {
  const { chat, text, picture } = await chatWithFiles();
  const now = [entry('m1', text.id, picture.id)];
  const dry = (await render(chat, now, { dryRun: true }).expect(200)).body;
  expect([await chat.messages(), (await chat.unsent()).length]).toEqual([[], 2]);

  const [first, repeat] = await Promise.all([render(chat, now).expect(200), render(chat, now).expect(200)]);
  const [stored, ...others] = await chat.messages();
  expect(first.body).toEqual({ ...dry, messages: [{ ...dry.messages[0], messageId: stored.id }] });
  expect([repeat.body, others, await chat.unsent()]).toEqual([first.body, [], []]);
  expect(stored.attachments.map(({ id }) => id)).toEqual([text.id, picture.id]);
  expect(first.body).toMatchObject({
    messages: [{ key: 'm1', parts: [{ type: 'text' }, {}, {}, { type: 'file', mediaType: 'image/png' }] }],
    instructions: expect.stringMatching(/^Be kind\./),
    report: [{ sentAs: 'text' }, { sentAs: 'pixels' }],
  });

  const later = (await render(chat, [...now, entry('m2')]).expect(200)).body;
  expect(later.messages.map(({ parts }) => parts.map(({ type }) => type))).toEqual([['text', 'text'], []]);
  expect(later.report[1]).toMatchObject({ sentAs: 'descriptor', pagesNotShown: [1] });
});

test('a sent file may be named again, by id or resourceId, and stays with its first message', async () => {
  const { chat, text, picture } = await chatWithFiles();
  const { body } = await render(chat, [entry('m1', text.id, picture.id), entry('m2', text.id)]).expect(200);
  const again = (await render(chat, [entry('m3', picture.resourceId, picture.id)]).expect(200)).body;
  expect(body.messages[1].parts[0].text).toContain('File words');
  expect(again.messages[0].parts.filter(({ type }) => type === 'file')).toHaveLength(1);
  expect((await chat.messages()).map(({ attachments }) => attachments.length)).toEqual([2, 0, 0]);
});

test('vision and contextChars speak for the model of the host', async () => {
  const { chat, picture } = await chatWithFiles();
  const long = await chat.add('long.txt', 'A line of text\n'.repeat(5000));
  const { report, tools } = await chat.render('m1', [picture, long], { vision: false, contextChars: 24_000 });
  expect(report).toMatchObject([{ sentAs: 'descriptor' }, { chars: 6000, truncated: true }]);
  expect(tools.map(({ name }) => name)).not.toContain('resource_view');
  await render(chat, [entry('m1', long.id)], { contextChars: 10 }).expect(problem(413, 'message_too_long'));
});

test('a call that is refused sends nothing', async () => {
  const { chat, text } = await chatWithFiles();
  const foreign = (await chatWithFiles()).text;
  const failed = await chat.user.add(chat.id, 'broken.pdf', '%PDF-1.7\nnothing follows');
  for (const name of [foreign.id, foreign.resourceId, failed.id, 'nonsense'])
    await render(chat, [entry('m1', text.id), entry('m2', name)]).expect(problem(422, 'invalid_attachments'));
  for (const messages of [[], [entry('m1'), entry('m1')], [{}], ['m1'], [[]]] as object[][])
    await render(chat, messages).expect(
      problem(400, 'invalid_args', { detail: expect.stringMatching(/messages/) }),
    );
  await render(chat, [entry('m1')], { format: 'other' }).expect(problem(400, 'invalid_args'));
  expect(await chat.messages()).toEqual([]);
});

test('the parts and tools go as they are through the packages of OpenAI and Anthropic', async () => {
  const { chat, text, picture } = await chatWithFiles();
  const openai = new OpenAI({ baseURL: `${provider.url}/v1`, apiKey: 'key' });
  const anthropic = new Anthropic({ baseURL: provider.url, apiKey: 'key' });
  const calls = {
    'openai-chat': (messages, tools) => openai.chat.completions.create({ model: 'm', messages, tools }),
    'openai-responses': (input, tools) => openai.responses.create({ model: 'm', input, tools }),
    anthropic: (messages, tools) => anthropic.messages.create({ model: 'm', max_tokens: 9, messages, tools }),
  };
  for (const [format, call] of Object.entries(calls)) {
    const { messages, tools } = await chat.render('m1', [text, picture], { format });
    await call([{ role: 'user', content: messages[0].parts }], tools);
    expect(provider.requests.at(-1)).toMatchObject({
      text: expect.stringContaining('File words'),
      pictures: [{ mimeType: 'image/png' }],
      tools: [
        'resource_view',
        'resource_read',
        'resource_search',
        'resource_outline',
        'resource_query',
        'resource_compare',
      ],
    });
  }
});

test('a prompt takes four queries however long its chat is, and loads only what it sends', async () => {
  const chat = await newChat('own');
  await chat.send('Look', [await chat.add('a.png', await swatch())]);
  await using database = Object.assign(await Database.connect(String(attache.env.DATABASE_URL)), {
    [Symbol.asyncDispose]: () => database.close(),
  });
  const messages = new Messages(new MessagesRepository(database), new AttachmentQueries(database));
  const pixels = { forModel: jest.fn() };
  const repository = new MessagesRepository(database);
  const loader = new PromptLoader(
    repository,
    new ExtractionsRepository(database),
    undefined,
    pixels,
    undefined,
  );
  const prompts = new Prompts(
    undefined,
    repository,
    new AttachmentQueries(database),
    new MembersRepository(database),
    new Chooser(undefined),
    loader,
    undefined,
  );
  const settings = {
    limits: promptLimits(loadSettings({})),
    model: { sees: true, tools: true, replay: 'text' },
  };
  const queries = jest.spyOn(pg.Client.prototype, 'query');

  for (const turns of [1, 15]) {
    for (let turn = 0; turn < turns; turn++)
      await chat.send('Words '.repeat(4000), [
        await chat.add('a.txt', `${turns} ${turn} of text\n`.repeat(9000)),
      ]);
    queries.mockClear();
    const prepare = await prompts.preparer((await messages.summaries(chat.id)).slice(0, -1));
    const { prompt } = await prepare(settings, (prepared) => prepared.prompt);

    const results = await Promise.all(queries.mock.results.map(({ value }) => value));
    const rows = results.filter(({ command }) => command).flatMap((result) => result.rows);
    const loaded = rows.map((row) => row.text ?? row.MessageEntity_text ?? '').join('');
    const sent = prompt.messages.flatMap(({ parts }) => parts.map((part) => part.text)).join('');
    expect(results.filter(({ command }) => command === 'SELECT')).toHaveLength(4);
    expect(loaded.length).toBeLessThanOrEqual(sent.length);
    expect(loaded.length).toBeGreaterThan(80_000);
  }
  expect(pixels.forModel).not.toHaveBeenCalled();
});
