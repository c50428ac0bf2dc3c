import sharp from 'sharp';
import { zip } from './fixtures/containers.ts';
import { FILLER, handbook, htmlWith, photo, pictureOfWords } from './fixtures/handbook.ts';
import { pagedPdf } from './fixtures/pdf-drawing.ts';
import { noise } from './fixtures/pictures.ts';
import { swatch, useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider, newChat } = useModels(
  {
    sighted: { vision: true },
    blind: { vision: false, tools: false },
    forgetful: { vision: false, replay: 'descriptor' },
  },
  { HISTORY_CHARS: 12_000 },
);

const FACTS = {
  31: 'The boiler is serviced every ninth of March.',
  52: 'Parking costs forty crowns a month.',
};
const lastRequest = () => provider.requests.at(-1);

test('a turn gets the page that answers it, a follow-up its own, and history keeps its bytes', async () => {
  const chat = await newChat('blind');
  await chat.send('When is the boiler serviced?', [
    await chat.addIndexed('a.pdf', await handbook(60, FACTS)),
  ]);
  const [first] = lastRequest().messages.filter(({ role }) => role === 'user');
  expect(first.text).toMatch(/\[Page 1\][^]*\[Cut here: .*-29\.\][^]*ninth of March/);
  expect(first.text).not.toContain('forty crowns');

  await chat.send('What does parking cost?');
  const second = lastRequest().messages.filter(({ role }) => role === 'user');
  expect([second[0], second[1].text]).toEqual([first, expect.stringContaining('forty crowns')]);
  expect(second[1].text.length).toBeLessThan(4100);

  await chat.send('Thanks!');
  const third = lastRequest().messages.filter(({ role }) => role === 'user');
  expect(third.map(({ text }) => text)).toEqual([first.text, 'What does parking cost?', 'Thanks!']);
  const reports = (await chat.messages()).flatMap(({ report }) => report ?? []);
  expect(reports.map(({ pages }) => [pages.includes(31), pages.includes(52)])).toEqual([
    [true, false],
    [true, true],
    [true, false],
  ]);
});

test('a preview, a host and a turn get the same, and with no question the file is read from its start', async () => {
  const chat = await newChat('blind');
  const file = await chat.addIndexed('a.pdf', await handbook(60, FACTS));
  const render = async (messages: object[], dryRun = false) =>
    (await chat.post('render', { format: 'anthropic', messages, dryRun }).expect(200)).body.messages.map(
      ({ parts }) => parts.map(({ text }) => text).join(''),
    );
  const message = { key: 'm1', attachmentIds: [file.id] };
  const [plain] = await render([message], true);
  expect(plain).toMatch(/\[Cut: this text lacks .*-60\.\]/);
  expect(await render([{ ...message, text: 'Summarise this' }], true)).toEqual([plain]);

  const text = 'What does parking cost?';
  const preview = (await chat.post('preview', { text, attachmentIds: [file.id] }).expect(200)).body;
  const [chosen] = await render([{ ...message, text }]);
  expect([chosen, preview.files[0].parts[0].text]).toEqual([expect.stringContaining('forty crowns'), chosen]);
  expect(await render([message, { key: 'm2', text: 'And the boiler?' }])).toEqual([
    chosen,
    expect.stringContaining('ninth of March'),
  ]);
  expect(await render([{ ...message, text: 'When is the boiler serviced?' }])).toEqual([
    expect.stringContaining('ninth of March'),
  ]);
});

test('a follow-up that has only a number takes its subject from the message before', async () => {
  const chat = await newChat('blind');
  const years = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [at + 10, 'We met in 2019.']));
  const file = await chat.addIndexed(
    'a.pdf',
    await handbook(60, { ...years, 55: 'In 2019 the boiler was cleaned, and the flue swept too.' }),
  );
  await chat.send('Here it is', [file]);
  await chat.send('What was done to the boiler?');
  await chat.send('And in 2019?');
  expect(lastRequest().text).toContain('boiler was cleaned');
});

test("a follow-up's rows come with their header, also once the file's message has shrunk", async () => {
  const chat = await newChat('forgetful');
  const rows = Array.from({ length: 4000 }, (_, at) => `${at},${at === 3000 ? 'Zanzibar' : 'Leeds'}\n`);
  await chat.send('Here it is', [await chat.addIndexed('a.csv', `order,town\n${rows.join('')}`)]);
  await chat.send('Which one went to Zanzibar?');
  expect(lastRequest().text).toMatch(/order,town[^]*3000,Zanzibar/);
});

test('among the members of an archive, the one that matches goes', async () => {
  const chat = await newChat('blind');
  const notes = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`note-${at}.txt`, `${at}. ${FILLER}`]),
  );
  await chat.send('Where is the spare key?', [
    await chat.add('a.zip', zip({ ...notes, 'z.txt': 'The spare key is in the shed.' })),
  ]);
  expect(lastRequest().text).toMatch(/in the shed[^]*Not shown: 60 of the 61 files/);
});

test('a warning about the end of a file goes with the turn that waited for that end', async () => {
  const chat = await newChat('blind');
  const pdf = await pagedPdf(30, ({ page, write }, number) => {
    for (let line = 0; line < 20; line++) write([FILLER, 60, 80 + 14 * line]);
    if (number === 30)
      page.drawText('Parking is free for all who ask', { x: 60, y: 100, size: 12, opacity: 0 });
  });
  // The whole text cannot be stored until the turn has begun.
  await attache.sql(`
    CREATE TABLE gate (); INSERT INTO gate DEFAULT VALUES;
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.05); END LOOP; RETURN NEW; END $$;
    CREATE TRIGGER wait_at_gate BEFORE INSERT ON text_chunks EXECUTE FUNCTION wait_at_gate();`);
  const file = await chat.add('a.pdf', pdf);
  const sending = chat.send('What does parking cost?', [file]);
  await eventually(() => chat.busy());
  await attache.sql('DELETE FROM gate');
  await sending;

  expect(file.warnings).toEqual([]);
  const [{ report, attachments }] = await chat.messages();
  expect(attachments[0].warnings).toMatchObject([{ code: 'hidden_content' }]);
  expect(report[0].warnings).toEqual(attachments[0].warnings);
  expect(lastRequest().text).toContain(attachments[0].warnings[0].detail);
});

describe('figures', () => {
  test.each([
    { status: 400, message: 'Bad picture' },
    { status: 400, code: 'content_filter' },
  ])('that match go to a model that sees, and the refusal %j detaches nothing', async (refusal) => {
    const chat = await newChat('sighted');
    const file = await chat.addIndexed(
      'a.pdf',
      await handbook(60, { 44: 'Rainfall by month' }, { 9: await photo(), 44: await photo() }),
    );
    provider.otherwise = ({ pictures }) => (pictures.length > 0 ? refusal : { text: 'Fine' });
    await chat.send('Which month had most rainfall?', [file]);
    expect(provider.requests.map(({ pictures }) => pictures.length)).toEqual([1, 0]);
    expect(provider.requests[0].text).toContain(`[Page 44 of ${file.resourceId}:]`);
    expect(await chat.messages()).toMatchObject([
      { attachments: [{ id: file.id }], report: [{ pagesShown: [] }] },
      { text: 'Fine' },
    ]);
    expect(
      (await chat.tool('resource_view', { resource_id: file.resourceId, picture: 2 })).parts[1].type,
    ).toBe('image');
  });

  test("inside a document go too, and can be had by their mark's number", async () => {
    const chat = await newChat('sighted');
    const { id, resourceId } = await chat.addIndexed('a.html', htmlWith('Sales by region', await photo()));
    await chat.send('Which region sold most?', [{ id }]);
    expect(lastRequest()).toMatchObject({
      pictures: [{}],
      text: expect.stringContaining(`[Picture 1 of ${resourceId}:]`),
    });
    expect((await chat.user.download(id, 'variant=model&picture=1')).headers.get('content-type')).toMatch(
      /^image/,
    );
    await chat.user.get(`${chat.path}/resources/${resourceId}/data-url?picture=2`).expect(404);
  });

  test('of text are read by OCR, for a model that cannot see and for search', async () => {
    const chat = await newChat('blind');
    const picture = await pictureOfWords('The gate code is walrus seventeen.');
    const file = await chat.addIndexed('a.pdf', await handbook(3, {}, { 2: picture }));
    await chat.send('Here is a file', [file]);
    await eventually(async () => {
      const { hits } = await chat.user.read(`${chat.path}/search?q=walrus`);
      expect(hits).toMatchObject([
        { page: 2, excerpt: expect.stringMatching(/^\[Picture 1, read by OCR\].*walrus/) },
      ]);
    });
    await chat.send('What is the gate code?');
    expect(lastRequest().text.match(/walrus seventeen/g)).toHaveLength(1);
    expect((await chat.tool('resource_read', { resource_id: file.resourceId, picture: 1 })).text).toContain(
      'walrus',
    );
  });
});

test("a long screenshot's first tile is not the picture that version 1 kept of all of it", async () => {
  const chat = await newChat('sighted');
  const long = await chat.add('long.png', await noise(300, 6000).png().toBuffer());
  const small = await chat.add('small.png', await swatch());
  const objectOf = (parameter: string) =>
    `(SELECT object_id FROM files f JOIN attachments a ON a.file_id = f.id WHERE a.id = ${parameter})`;
  await attache.sql(`DELETE FROM variants WHERE object_id = ${objectOf('$1')}`, [long.id]);
  await attache.sql(`UPDATE variants SET object_id = ${objectOf('$1')} WHERE object_id = ${objectOf('$2')}`, [
    long.id,
    small.id,
  ]);

  const tile = await chat.user.download(long.id, 'variant=model&page=1');
  expect(long.frames).toBeGreaterThan(1);
  expect(await sharp(await tile.arrayBuffer()).metadata()).toMatchObject({ width: 300 });
});

test('a file without an index gets one when it is first needed', async () => {
  const chat = await newChat('blind');
  const file = await chat.add('a.pdf', await handbook(61, FACTS));
  const own =
    'extraction_id IN (SELECT extraction_id FROM files f JOIN attachments a ON a.file_id = f.id WHERE a.id = $1)';
  await eventually(
    async () =>
      (await attache.sql(`DELETE FROM text_indexes WHERE ${own} RETURNING 1`, [file.id])).length > 0,
  );
  await chat.send('What does parking cost?', [file]);
  expect(lastRequest().text).toContain('forty crowns');
});
