import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { textPdf } from './fixtures/pdf.ts';
import { quarters } from './fixtures/pictures.ts';
import { ChatPage, useChatPage } from './support/chat-page.ts';
import { useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';
import { withoutWorker } from './support/outages.ts';

const { attache, provider } = useModels(
  {
    seeing: { vision: true },
    blind: { vision: false },
    external: { provider: 'external', model: 'own', vision: true },
  },
  { HISTORY_CHARS: 4000 },
);
const { open, newPage } = useChatPage(attache);
const BROKEN_PDF = '%PDF-1.7\nnothing follows';

test('a user without a chat attaches several files, sees them get ready, and sends them', async () => {
  const { chat, page } = await open();
  await chat.attach({
    'terms.pdf': await textPdf(['Delivery takes thirty days.']),
    'stock.csv': 'part,count\nwasher,12\n',
    'dock.png': await quarters().png().toBuffer(),
  });
  await chat.expectChips(/terms.pdf.*PDF · 1 page/, /stock.csv.*Spreadsheet/, /dock.png.*Picture/);
  for (const name of ['terms.pdf', 'dock.png']) {
    const thumbnail = page.getByAltText(name, { exact: true });
    await eventually(async () =>
      expect(await thumbnail.evaluate((img: any) => img.naturalWidth)).toBeGreaterThan(0),
    );
  }
  await chat.expectAccessible();

  await chat.ask('What is here?');
  const [request] = provider.requests;
  expect(request.text).toMatch(/thirty days.*washer,12.*What is here\?/s);
  expect(request.pictures).toHaveLength(1);
  await chat.expectChips();
  expect(await chat.box.inputValue()).toBe('');

  await chat.log.getByRole('button', { name: 'stock.csv' }).click();
  await page.getByRole('dialog').getByText('washer,12').waitFor();
});

test('a download opens no tab, also where the page is not at PUBLIC_URL, and its failure shows in the sheet', async () => {
  const user = await attache.signIn();
  const chat = await ChatPage.open(await newPage(), user.at(attache.url.replace('127.0.0.1', 'localhost')));
  await chat.attach({ 'stock.csv': 'washer,12' });
  await chat.ask('Keep this');
  let tabs = 0;
  chat.page.context().on('page', () => tabs++);
  await chat.log.getByRole('button', { name: 'stock.csv' }).click();
  expect(await chat.download('Download')).toEqual({ name: 'stock.csv', text: 'washer,12' });
  expect(tabs).toBe(0);

  await chat.page.context().setOffline(true);
  await chat.button('Download').click();
  await chat.dialog.getByRole('alert').getByText('not answering').waitFor();
});

test('takes files that are dropped or pasted anywhere, and pasted cells as text', async () => {
  const { chat, page } = await open();
  const hand = (type: string, name: string, texts = []) =>
    page.locator('body').evaluate(
      (box, [type, name, texts]) => {
        const data = new DataTransfer();
        data.items.add(new File([name], name));
        for (const format of texts) data.setData(format, 'cells');
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        box.dispatchEvent(type === 'drop' ? new DragEvent(type, init) : new ClipboardEvent(type, init));
      },
      [type, name, texts] as const,
    );
  await chat.box.blur();
  await hand('drop', 'dropped.txt');
  await hand('paste', 'picture-of-cells.txt', ['text/plain', 'text/html']);
  await hand('paste', 'pasted.txt');
  await chat.expectChips(/dropped.txt.*Ready/, /pasted.txt.*Ready/);
  expect(await chat.box.inputValue()).toBe('cells');
});

test('says that a dropped folder is one', async () => {
  const { chat, page } = await open();
  const folder = await mkdtemp(join(tmpdir(), 'attache-drop-'));
  try {
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
    await chat.expectChips(/This is a folder/);
  } finally {
    await rm(folder, { recursive: true });
  }
});

test("shows an upload's progress, and cancelling leaves nothing", async () => {
  const { user, chat, page } = await open();
  const devtools = await page.context().newCDPSession(page);
  const slow = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 100_000 };
  await devtools.send('Network.emulateNetworkConditions', slow);
  await chat.attach({ 'big.txt': 'a line\n'.repeat(1_200_000) });
  const bar = page.getByRole('progressbar', { name: 'Uploading' });
  await eventually(async () => expect(Number(await bar.getAttribute('aria-valuenow'))).toBeGreaterThan(0));

  await Promise.all([page.waitForEvent('requestfailed'), chat.button('Cancel big.txt').click()]);
  await chat.expectChips();
  expect(await user.unsent(chat.id)).toEqual([]);
});

test('Send waits for a pending file', async () => {
  const { chat, page } = await open();
  await withoutWorker(attache, async () => {
    await chat.attach({ 'late.txt': 'worth the wait' });
    await chat.expectChips(/late.txt.*Reading/);
    await chat.send('Read it');
    await page.getByText('Waiting for files').waitFor();
    await chat.expectAccessible();
    expect(provider.requests).toEqual([]);
  });
  await chat.answered('OK');
  expect(provider.requests[0].text).toContain('worth the wait');
});

test('a file that fails while Send waits keeps the message back', async () => {
  const { chat, page } = await open();
  await withoutWorker(attache, async () => {
    await chat.attach({ 'broken.pdf': BROKEN_PDF });
    await chat.send('Read it');
    await page.getByText('Waiting for files').waitFor();
  });
  await page.getByRole('alert').getByText('Nothing was sent').waitFor();
  expect(await chat.box.inputValue()).toBe('Read it');
  expect(provider.requests).toEqual([]);
});

test('each refusal and failure is a sentence, and can be discarded', async () => {
  const { user, chat } = await open({ overrides: { maxAttachmentMb: 0.01 } });
  await chat.attach({
    'empty.txt': '',
    'large.txt': 'a'.repeat(20_000),
    'program.bin': Buffer.from(`7f454c46020101${'00'.repeat(200)}`, 'hex'),
    'broken.pdf': BROKEN_PDF,
  });
  await chat.expectChips(/is empty/, /is over 0.01 MB/, /type of file cannot be read/, /save it again/);
  expect(await chat.button('Send').isDisabled()).toBe(true);
  await chat.expectAccessible();

  for (const name of ['empty.txt', 'large.txt', 'program.bin', 'broken.pdf'])
    await chat.button(`Discard ${name}`).click();
  await chat.expectChips();
  expect(await user.unsent(chat.id)).toEqual([]);
});

test('a full tray scrolls to a file that fails', async () => {
  const { chat, page } = await open();
  await page.setViewportSize({ width: 360, height: 640 });
  await chat.attach(Object.fromEntries([...'abcdef'].map((letter) => [`${letter}.txt`, letter])));
  await chat.attach({ 'broken.pdf': BROKEN_PDF });
  await chat.chips.getByText('save it again').waitFor();
  await eventually(async () => {
    const hiddenHeight = await chat.chips
      .last()
      .evaluate(
        (chip) => chip.getBoundingClientRect().bottom - chip.parentElement.getBoundingClientRect().bottom,
      );
    expect(hiddenHeight).toBeLessThan(1);
  });
});

test('a file past the cap can be retried once there is room', async () => {
  const { chat } = await open({ overrides: { maxAttachmentsPerMessage: 1 } });
  await chat.attach({ 'first.txt': 'one' });
  await chat.expectChips(/Ready/);
  await chat.attach({ 'second.txt': 'two' });
  await chat.expectChips(/Ready/, /discard/i);
  await chat.button('Discard first.txt').click();
  await chat.expectChips(/second.txt/);
  await chat.button('Retry second.txt').click();
  await chat.expectChips(/second.txt.*Ready/);
});

test('the meter and the panel show just what the model then gets', async () => {
  const { chat, page } = await open();
  const long = Array.from({ length: 1000 }, (_, line) => `line ${line}`).join('\n');
  await chat.attach({
    'short.txt': 'all of it',
    'long.txt': long,
    'dock.png': await quarters().png().toBuffer(),
  });
  await chat.expectChips(/Ready/, /Ready/, /Ready/);
  await page.getByText(/^3,9\d\d of 4,000 characters1 picture1 file cut short$/).waitFor();

  await chat.button('What the model gets').click();
  const panel = page.getByRole('dialog');
  await panel.getByAltText('dock.png').waitFor();
  await panel.getByText('more text than fits').waitFor();
  await panel.getByText(/^\[Cut:/).waitFor();
  const shown = await panel.locator('pre').allTextContents();
  await chat.expectAccessible();
  await page.keyboard.press('Escape');

  await chat.ask('Go');
  const squeezed = (text: string) => text.replaceAll('\n', '');
  expect(squeezed(provider.requests[0].text)).toBe(squeezed(`${shown.join('')}Go`));
  await chat.log.getByRole('button', { name: /long.txt.*cut short/ }).waitFor();
});

test('without a model the panel works, and the page says how to add one', async () => {
  const { chat, page } = await open({ overrides: { model: 'external' } });
  await chat.attach({ 'note.txt': 'a plain note' });
  await chat.button('What the model gets').click();
  await page.getByRole('dialog').getByText('a plain note').waitFor();
  await chat.button('Close').click();
  expect(await chat.button('Send').isDisabled()).toBe(true);

  await chat.button('Show me how').click();
  await page.getByRole('dialog').getByText('export MODELS').first().waitFor();
  await chat.expectAccessible();
});

test('refused pictures come back to the composer, with a notice', async () => {
  const { chat } = await open();
  provider.script({ status: 400 });
  await chat.attach({ 'dock.png': await quarters().png().toBuffer() });
  await chat.send('What is this?');
  await chat.log.getByText('The model refused the pictures').waitFor();
  await chat.expectChips(/dock.png.*Ready/);
  await chat.expectSaid('What is this?');
  expect(await chat.log.getByText('dock.png').count()).toBe(0);
  await chat.expectAccessible();
});

test('offers to reprocess a picture that the model can no longer see', async () => {
  const { user, chat, page } = await open();
  await chat.attach({ 'dock.png': await quarters().png().toBuffer() });
  await chat.expectChips(/Ready/);
  await attache.host.put(`/v1/users/${user.session.userId}`, { model: 'blind' }).expect(200);
  await page.reload();
  await chat.button('Reprocess dock.png').click();
  await chat.expectChips(/Switch to one that can/);
});
