// A few real turns with each model that MODELS names. `npm run test:models` runs them.
import { loadSettings } from '#settings';
import { figuresCsv } from '../fixtures/costly-text.ts';
import { Chat, swatch } from '../support/chat.ts';
import { Installation, useInstallation } from '../support/installation.ts';

const { MODELS } = process.env;
const models = Object.entries(loadSettings({ MODELS }).MODELS).filter(
  ([, { provider }]) => provider !== 'external',
);
if (models.length === 0) throw new Error('Name the models to try in MODELS, and set their keys');

// Only what reaches a provider is passed on, so that no setting of a real installation is used.
const keyNames = models.map(([, { apiKeyEnv }]) => apiKeyEnv);
const isForProvider = (name: string) =>
  keyNames.includes(name) || /_API_KEY$|^(AWS|GOOGLE)_|_PROXY$|^HOME$/i.test(name);
const keys = Object.fromEntries(Object.entries(process.env).filter(([name]) => isForProvider(name)));

/** About 1.3 million tokens of figures, which is more than the context of any model that we know. */
const OVERFLOWING_CHARS = 2_000_000;

const attache = useInstallation({ ...keys, MODELS });

async function answerTo(chat: Chat, text: string, files: { id: string }[]) {
  await chat.send(text, files);
  const messages = await chat.messages();
  expect(messages.filter(({ code }) => code && code !== 'context_small').map(({ text }) => text)).toEqual([]);
  return messages.findLast(({ role }) => role === 'assistant');
}

describe.each(models)('%s', (name, settings) => {
  let chat: Chat;
  let abilities: { vision: boolean; tools: boolean };
  beforeEach(async () => {
    chat = await Chat.of(await attache.signIn({ overrides: { model: name } }));
    ({ abilities } = await chat.user.read('/v1/me'));
  });

  test('answers from a text file, in its turn and in the next', async () => {
    const file = await chat.add('gate.txt', 'The gate code is 4471. The shed code is 9038.');
    expect((await answerTo(chat, 'What is the gate code?', [file])).text).toContain('4471');
    expect((await answerTo(chat, 'And the shed code?', [])).text).toContain('9038');
  });

  test('sees a picture, or is not given one', async () => {
    if (!abilities.vision) {
      await chat.user.upload(chat.id, 'a.png', await swatch()).expect(422);
      return;
    }
    const file = await chat.add('a.png', await swatch('green'));
    expect((await answerTo(chat, 'In one English word, what colour is this?', [file])).text).toMatch(
      /green/i,
    );
  });

  test('uses a tool, if it takes tools', async () => {
    const file = await chat.add('a.csv', 'n\n1200\n34\n');
    const { text, toolCalls } = await answerTo(chat, 'Add up column n, with resource_query if you have it.', [
      file,
    ]);
    expect(text).toMatch(/1\D?234/);
    if (abilities.tools)
      expect(toolCalls).toContainEqual(expect.objectContaining({ name: 'resource_query', isError: false }));
  });

  test('recovers from an overflow', async () => {
    const overstated = { [name]: { ...settings, contextChars: undefined, contextTokens: 100_000_000 } };
    const limits = { HISTORY_CHARS: OVERFLOWING_CHARS, CONTEXT_CHARS: 2 * OVERFLOWING_CHARS };
    const processes = { ...limits, MODELS: JSON.stringify(overstated) };
    const large = new Installation();
    await large.start({ ...keys, ...processes });
    try {
      chat = await Chat.of(await large.signIn());
      const file = await chat.add('large.csv', figuresCsv(OVERFLOWING_CHARS));
      expect(
        (await answerTo(chat, 'Without any tool: what is the second column called?', [file])).text,
      ).toMatch(/amount/i);
      expect((await chat.messages())[0].report[0].truncated).toBe(true);
    } finally {
      await large.stop();
    }
  });
});
