import { mixedPdf, scannedPdf } from './fixtures/pdf.ts';
import { swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';

const SCAN = 'The boiler was serviced on the ninth of March and passed every check.';
const MODELS = { sighted: { vision: true }, blind: { vision: false } };

describe('without a vision model', () => {
  const { attache, provider, newChat } = useModels(
    { ...MODELS, keyless: { provider: 'openai', vision: true, apiKeyEnv: 'NOT_SET' }, listed: {} },
    { MAX_PICTURES: 2, MAX_ATTACHMENTS_PER_MESSAGE: 3 },
  );

  async function chatWithFiles(model = 'sighted') {
    const chat = await newChat(model);
    return { chat, files: [await chat.add('a.png', await swatch()), await chat.add('a.txt', 'File words')] };
  }

  test.each([
    [400, 'Bad picture', 'pictures_refused'],
    [413, 'Too big', 'pictures_refused'],
    [415, 'No', 'pictures_refused'],
    [422, 'No', 'pictures_refused'],
    [400, 'This model does not support image input', 'pictures_not_seen'],
    [404, 'No endpoints found that support image input', 'pictures_not_seen'],
    [500, 'image input is not supported - hint: provide the mmproj', 'pictures_not_seen'],
  ])('%i "%s" detaches as %s, and the next turn is clean', async (status, message, code) => {
    const { chat, files } = await chatWithFiles();
    const socket = await chat.user.listen(chat.id);
    provider.otherwise = ({ pictures }) => (pictures.length > 0 ? { status, message } : { text: 'Fine' });
    await chat.send('Look', files);

    expect(await chat.messages()).toMatchObject([
      { text: 'Look', attachments: [] },
      { role: 'notice', code },
    ]);
    const unsent = await chat.unsent();
    expect(unsent).toMatchObject(files.map(({ id }) => ({ id, status: 'ready', messageId: null })));
    for (const { id, version } of unsent)
      await socket.heard('attachment.detached', { attachmentId: id, version });

    await chat.send('Never mind');
    expect((await chat.transcript()).at(-1)).toBe('assistant: Fine');
    expect(provider.requests.at(-1).text).toBe('Look\nNever mind');
  });

  test('a refusal inside a 200 stream detaches too', async () => {
    const { chat, files } = await chatWithFiles();
    provider.otherwise = { status: 400, inStream: true, message: 'Could not decode the picture' };
    await chat.send('Look', files);
    expect(await chat.transcript()).toEqual(['user: Look', 'notice: pictures_refused']);
  });

  test('files come back whatever the caps', async () => {
    const { chat, files } = await chatWithFiles();
    provider.script(async () => {
      for (const name of ['x', 'y', 'z']) await chat.add(`${name}.txt`, name);
      return { status: 400 };
    });
    await chat.send('Look', files);
    expect(await chat.unsent()).toHaveLength(5);
  });

  test.each([
    ['a missing model', { status: 404, message: 'The model `x` does not exist' }],
    ['a missing model, told with 400', { status: 400, message: 'x is not a valid model ID' }],
    ['a bad key', { status: 401, message: 'Incorrect API key' }],
    ['a bad key, told with 400', { status: 400, message: 'API key not valid. Please pass a valid API key.' }],
    ['429', { status: 429 }],
    ['503', { status: 503 }],
  ])('%s does not detach', async (_, reply) => {
    const { chat, files } = await chatWithFiles();
    provider.otherwise = reply;
    await chat.send('Look', files);
    expect(await chat.transcript()).toEqual(['user: Look', 'notice: model_error']);
    expect(await chat.unsent()).toEqual([]);
  });

  test('neither does a key that is not set, a later round, or a turn without pictures', async () => {
    const keyless = await chatWithFiles('keyless');
    await keyless.chat.send('Look', keyless.files);
    expect(provider.requests).toEqual([]);

    const later = await chatWithFiles();
    const input = { resource_id: later.files[1].resourceId };
    provider.script({ tool: 'resource_read', input }, { status: 400 }, { status: 400 });
    await later.chat.send('Look', later.files);
    await later.chat.send('Read', [await later.chat.add('b.txt', 'b')]);

    for (const { chat } of [keyless, later]) {
      const notices = (await chat.messages()).flatMap(({ code }) => code ?? []);
      expect(new Set(notices)).toEqual(new Set(['model_error']));
      expect(await chat.unsent()).toEqual([]);
    }
  });

  test('a model changed between upload and send is not called, and reprocessing reads a scan for it', async () => {
    const chat = await newChat('sighted');
    const scan = await chat.add('scan.pdf', await scannedPdf([SCAN]));
    await attache.host.put(`/v1/users/${chat.user.session.userId}`, { model: 'blind' }).expect(200);
    await chat.send('', [scan]);
    expect(provider.requests).toEqual([]);
    expect((await chat.messages())[1]).toMatchObject({
      code: 'pictures_not_seen',
      text: expect.stringContaining('described'),
    });

    await chat.user.post(`/v1/attachments/${scan.id}/reprocess`).expect(202);
    expect(await chat.user.settled(scan.id)).toMatchObject({ status: 'ready', pixels: false });
    await chat.send('When?', [scan]);
    expect(provider.requests).toMatchObject([
      { pictures: [], text: expect.stringMatching(/OCR[^]*ninth of March/) },
    ]);
  });

  test('the scanned page of a PDF with text never causes a detach', async () => {
    const chat = await newChat('sighted');
    const pdf = await mixedPdf([{ text: 'A typed page' }, { scan: SCAN }]);
    const [first, second] = [await chat.add('a.pdf', pdf), await chat.add('b.pdf', pdf)];
    await chat.send('One', [first]);
    await attache.host.put(`/v1/users/${chat.user.session.userId}`, { model: 'blind' }).expect(200);
    await chat.send('Two', [second]);

    expect(provider.requests.map(({ pictures }) => pictures.length)).toEqual([1, 0]);
    expect(provider.requests[1].messages.at(-1).text).toMatch(/A typed page[^]*Not shown.*page 2/);
    expect((await chat.messages())[2].report[1]).toMatchObject({ sentAs: 'text', pagesNotShown: [2] });
  });

  test('pictures past the limit are named as not shown', async () => {
    const chat = await newChat('sighted');
    const files = [];
    for (const colour of ['red', 'green', 'blue'])
      files.push(await chat.add(`${colour}.png`, await swatch(colour)));
    await chat.send('Look', files);
    expect(provider.requests[0].pictures).toHaveLength(2);
    expect(provider.requests[0].text).toMatch(/blue\.png.*\n\[Not shown because of the limit/);
    expect((await chat.messages())[0].report[2]).toMatchObject({ sentAs: 'descriptor', pagesNotShown: [1] });
  });

  test("without the setting, the provider's listing tells whether a model sees", async () => {
    provider.listing = { style: 'ollama', sees: true };
    const { chat, files } = await chatWithFiles('listed');
    await chat.send('Look', files);
    expect(provider.requests[0].pictures).toHaveLength(1);

    const blind = await newChat('blind');
    await blind.user.upload(blind.id, 'a.png', await swatch()).expect(problem(422, 'no_vision_model'));
  });
});

describe('with a vision model', () => {
  const { provider, newChat } = useModels(MODELS, { VISION_MODEL: 'sighted', DEFAULT_MODEL: 'blind' });

  test('a picture and a scanned page are described, and go as text', async () => {
    const chat = await newChat();
    provider.script({ text: 'A red square' }, { text: 'A service record' });
    const files = [
      await chat.add('a.png', await swatch()),
      await chat.add('scan.pdf', await scannedPdf([SCAN])),
    ];
    expect(files).toMatchObject([{ pixels: false }, { pixels: false }]);
    expect(provider.requests[0]).toMatchObject({
      pictures: [{}],
      text: expect.stringContaining('transcribe'),
    });
    expect(await chat.user.wholeText(files[0].id)).toContain('A red square');

    await chat.send('What are these?', files);
    expect(provider.requests[2]).toMatchObject({
      pictures: [],
      tools: ['resource_read', 'resource_search', 'resource_outline', 'resource_query', 'resource_compare'],
      text: expect.stringMatching(/A red square[^]*A service record/),
    });
  });

  test('a description that fails is model_error, and reprocessing tries again', async () => {
    const chat = await newChat();
    provider.script({ status: 400 }, { text: 'A blue square' });
    const row = await chat.user.add(chat.id, 'a.png', await swatch('blue'));
    expect(row).toMatchObject({ status: 'failed', error: 'model_error' });
    await chat.user.post(`/v1/attachments/${row.id}/reprocess`).expect(202);
    expect(await chat.user.settled(row.id)).toMatchObject({ status: 'ready', pixels: false });
  });
});
