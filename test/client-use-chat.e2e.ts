import { Chat } from '@ai-sdk/react';
import { AttacheClient } from 'attache/client';
import { AttacheTransport, toFilePart, toUIMessages } from 'attache/client/ai-sdk';
import { quarters } from './fixtures/pictures.ts';
import { useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider } = useModels({ seeing: { vision: true }, blind: { vision: false } });

/** `Chat` is what `useChat` runs on. */
async function start() {
  const user = await attache.signIn();
  const client = new AttacheClient({ baseUrl: attache.url, token: user.session.token });
  const id = await user.newChat();
  const open = async () =>
    new Chat({
      id,
      transport: new AttacheTransport(client),
      messages: toUIMessages(await client.listMessages(id)),
    });
  const stored = async () => (await client.listMessages(id)).map(({ text, code }) => code ?? text);
  return { user, id, open, stored, chat: await open() };
}

test('sends text and files, and streams the answer with its report', async () => {
  const { user, id, chat } = await start();
  const row = await user.add(id, 'note.txt', 'the content');
  await chat.sendMessage({ text: 'Read it', files: [toFilePart(row)] });
  expect(provider.requests[0].text).toMatch(/the content.*Read it/s);
  expect(chat.lastMessage.parts.filter(({ type }) => type !== 'step-start')).toMatchObject([
    { type: 'data-report', data: { report: [{ resourceId: row.resourceId, sentAs: 'text' }] } },
    { type: 'text', text: 'OK' },
  ]);
});

test('regenerates and edits in place, also after a reload', async () => {
  const { user, id, chat, open, stored } = await start();
  provider.script(...['A', 'B', 'C', 'D', 'E'].map((text) => ({ text })));
  await chat.sendMessage({ text: 'One' });
  await chat.sendMessage({ text: 'Two', files: [toFilePart(await user.add(id, 'note.txt', 'the content'))] });
  await chat.regenerate();
  expect(await stored()).toEqual(['One', 'A', 'Two', 'C']);

  const reloaded = await open();
  await reloaded.regenerate();
  expect(await stored()).toEqual(['One', 'A', 'Two', 'D']);
  expect(provider.requests.at(-1).text).toContain('the content');
  await reloaded.sendMessage({ text: 'Edited', messageId: reloaded.messages[0].id });
  expect(await stored()).toEqual(['Edited', 'E']);
});

test('a refused edit destroys nothing, and a regenerate that failed can be made again', async () => {
  const { chat, stored } = await start();
  await chat.sendMessage({ text: 'One' });
  const messageId = chat.messages[0].id;
  await chat.sendMessage({ text: 'x'.repeat(250_000), messageId });
  expect(chat.error.message).toContain('too long');
  expect(await stored()).toEqual(['One', 'OK']);

  provider.script({ status: 402 }, { text: 'Better' });
  await chat.sendMessage({ text: 'One', messageId });
  expect(await stored()).toEqual(['One', 'OK', 'model_error']);
  await chat.regenerate();
  expect(await stored()).toEqual(['One', 'Better']);
});

test('a second tab resumes the answer, also when it asks twice', async () => {
  const { chat, open } = await start();
  const hold = provider.hold();
  provider.script({ text: 'Once upon a time', hold, usage: { input: 5, output: 4 } });
  const sent = chat.sendMessage({ text: 'Go' });
  await hold.reached;
  const tab = await open();
  const textIn = () => tab.lastMessage.parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  const first = tab.resumeStream();
  await eventually(() => expect(textIn()).toEqual(['Once']));
  const second = tab.resumeStream();
  await first;
  await eventually(() => expect(tab.status).toBe('streaming'));
  hold.release();
  await Promise.all([sent, second]);

  expect(textIn()).toEqual(['Once upon a time']);
  expect(tab.messages).toHaveLength(2);
  expect(tab.lastMessage.metadata).toEqual({ stopped: false, usage: { inputTokens: 5, outputTokens: 4 } });
});

test('stopping stops the model', async () => {
  const { chat } = await start();
  const hold = provider.hold();
  provider.script({ text: 'Once upon', hold });
  const sent = chat.sendMessage({ text: 'Go' });
  await hold.reached;
  await chat.stop();
  await sent;
  await eventually(() => expect(provider.requests[0].aborted).toBe(true));
});

test('a notice is the error, and its turn can be regenerated', async () => {
  const { user, id, chat, stored } = await start();
  const files = [toFilePart(await user.add(id, 'dock.png', await quarters().png().toBuffer()))];
  const useModel = (name: string) => attache.host.put(`/v1/users/${user.session.userId}`, { model: name });
  await useModel('blind');
  await chat.sendMessage({ text: 'Look', files });
  expect(chat.error.message).toContain('cannot see pictures');
  await useModel('seeing');
  await chat.regenerate();
  expect(await stored()).toEqual(['Look', 'OK']);
});

test('refuses a file that was not uploaded, and does not leave it out', async () => {
  const { chat, stored } = await start();
  await chat.sendMessage({
    text: 'Read',
    files: [{ type: 'file', mediaType: 'text/plain', url: 'data:,a' }],
  });
  expect(chat.error.message).toContain('toFilePart');
  expect(await stored()).toEqual([]);
});
