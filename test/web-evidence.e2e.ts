import { zip } from './fixtures/containers.ts';
import { docx, paragraph, run } from './fixtures/documents.ts';
import { mixedPdf, textPdf } from './fixtures/pdf.ts';
import { useChatPage } from './support/chat-page.ts';
import { resourceIdsIn, useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider } = useModels(
  { seeing: { vision: true }, toolless: { tools: false } },
  { HISTORY_CHARS: 4000 },
);
const { open } = useChatPage(attache);

const FILLER = 'The parties agree on the usual terms. '.repeat(30);
const LONG_TEXT = Array.from({ length: 1500 }, (_, line) => `Clause ${line} is plain.`).join('\n');

/** Has the model answer with this text, where `FILE` stands for the first file's id. */
const answerWith = (text: string) =>
  provider.script((request) => ({ text: text.replaceAll('FILE', resourceIdsIn(request)[0]) }));

describe('a citation', () => {
  test('opens a PDF at its page, with the words highlighted and the next page a step away', async () => {
    const { chat } = await open();
    answerWith('Three months [lease.pdf, p. 1](attache:FILE?page=1&quote=three+months).');
    await chat.attach({ 'lease.pdf': await textPdf(['Parties.', 'Notice is three months.', 'Signatures.']) });
    await chat.ask('Notice?', 'Three months');
    await chat.button('lease.pdf, p. 1').click();
    await chat.dialog.getByText('Found on page 2, though the answer says page 1').waitFor();
    const mark = chat.dialog.locator('mark').first();
    await mark.waitFor();
    const [picture, box] = [
      await chat.dialog.getByAltText('Page 2 of lease.pdf').boundingBox(),
      await mark.boundingBox(),
    ];
    // The words are in the page's first line, after "Notice is".
    expect((box.x - picture.x) / picture.width).toBeCloseTo(0.17, 1);
    expect((box.y - picture.y) / picture.height).toBeCloseTo(0.06, 1);
    await chat.expectAccessible();

    await chat.button('Next page').click();
    await chat.dialog.getByAltText('Page 3 of lease.pdf').waitFor();
    expect(await chat.dialog.locator('mark').count()).toBe(0);
    await chat.button('Previous page').dblclick();
    await chat.dialog.getByText('Page 1 of 3').waitFor();
  });

  test('opens other files at the passage, and is flagged when its quote or its file is not there', async () => {
    const { chat, page } = await open();
    answerWith(
      'See [true](attache:FILE?quote=clause 1200 is plain), [false](attache:FILE?quote=Clause+1200+is+void) ' +
        'and [lost](attache:res_00000000).',
    );
    await chat.attach({ 'terms.txt': LONG_TEXT });
    await chat.ask('Which?', 'See');
    await chat.button('true').click();
    expect(await chat.dialog.locator('mark').textContent()).toBe('Clause 1200 is plain');
    await chat.button('Previous part').click();
    await chat.dialog.getByText('Clause 1100 is').waitFor();
    await chat.button('Close').click();

    expect(await chat.button('lost · no such file').isDisabled()).toBe(true);
    await chat.button('false · quote not found').waitFor();
    await page.emulateMedia({ colorScheme: 'dark' });
    await chat.expectAccessible();
    await chat.button('false · quote not found').click();
    await chat.dialog.getByText('This quote is not in the file').waitFor();
  });
});

describe('the panel', () => {
  test('follows the question as it is typed, and names the pages that go as text and as pictures', async () => {
    const { chat, page } = await open();
    const pages = Array.from({ length: 12 }, (_, index) => ({
      text: `${{ 6: 'The boiler is serviced yearly.', 10: 'Parking costs forty.' }[index] ?? ''} ${FILLER}`,
    }));
    await chat.attach({
      'lease.pdf': await mixedPdf(pages),
      'scan.pdf': await mixedPdf([{ scan: 'Signed' }]),
    });
    await chat.expectChips(/Ready/, /Ready/);
    await chat.box.fill('Who services the boiler?');
    await chat.button('What the model gets').click();
    /** Reads a list such as "pages 1, 6–8". */
    const isChosen = async (number: number) => {
      const ranges = (await chat.dialog.locator('dd').first().textContent()).matchAll(/(\d+)(?:–(\d+))?/g);
      return [...ranges].some(([, first, last = first]) => Number(first) <= number && number <= Number(last));
    };
    await eventually(() => isChosen(7));
    expect(await isChosen(11)).toBe(false);
    await chat.dialog.locator('dl', { hasText: 'As picturespage 1' }).waitFor();
    await page.getByLabel('Your question').fill('What does parking cost?');
    await eventually(() => isChosen(11));
    await chat.dialog.getByText('Parking costs forty').waitFor();
    await chat.dialog.getByText('It can look up').waitFor();
    await chat.expectAccessible();
  });

  test('promises no look-ups when the model has no tools', async () => {
    const { chat } = await open({ overrides: { model: 'toolless' } });
    await chat.attach({ 'terms.txt': LONG_TEXT });
    await chat.button('What the model gets').click();
    expect(await chat.dialog.getByText('more text than fits').textContent()).toMatch(/It has no tools/);
    expect(await chat.dialog.getByText(/look(ed)? up/).count()).toBe(0);
  });
});

test('a warning shows on the chip, in the panel and on the sent file', async () => {
  const { user, chat } = await open();
  await chat.attach({
    'deal.docx': docx(paragraph('Seen', `<w:ins w:id="1" w:author="Legal">${run(' new')}</w:ins>`)),
  });
  await chat.expectChips(/Ready/);
  const [{ warnings }] = await user.unsent(chat.id);
  await chat.chips.getByText(warnings[0].detail).waitFor();
  await chat.expectAccessible();
  await chat.button('What the model gets').click();
  await chat.dialog.getByText(warnings[0].detail, { exact: true }).waitFor();
  await chat.button('Close').click();
  await chat.ask('Changed?');
  await chat.log.getByRole('button', { name: /deal.docx.*tracked changes/ }).waitFor();
});

test('a zip opens to its members, and each member to its text', async () => {
  const { chat } = await open();
  await chat.attach({ 'bundle.zip': zip({ 'one.txt': 'the first member', 'two.csv': 'a,b\n1,2\n' }) });
  await chat.expectChips(/bundle.zip.*holds 2 files/);
  await chat.button('What the model gets').click();
  await chat.dialog.getByText('the first member').waitFor();
  await chat.button('Close').click();
  await chat.button('bundle.zip').click();
  await chat.dialog.getByRole('button', { name: 'one.txt' }).click();
  await chat.dialog.getByText('the first member').waitFor();
  await chat.dialog.getByRole('button', { name: 'In bundle.zip' }).click();
  await chat.dialog.getByRole('button', { name: 'two.csv' }).waitFor();
  await chat.expectAccessible();
});

test("a query's line opens to its SQL and its result, with a download", async () => {
  const { chat } = await open();
  const sql = 'SELECT part, sum(count) AS total FROM data GROUP BY part ORDER BY part';
  provider.script((request) => ({
    tool: 'resource_query',
    input: { resource_id: resourceIdsIn(request)[0], sql },
  }));
  await chat.attach({ 'stock.csv': 'part,count\nbolt,5\nbolt,7\nnut,1\n' });
  await chat.ask('Totals?');
  await chat.log.getByRole('button', { name: 'Queried stock.csv' }).click();
  await chat.log.getByRole('table').waitFor();
  expect(await chat.log.locator('pre').textContent()).toBe(sql);
  expect(await chat.log.getByRole('cell').allTextContents()).toEqual(['bolt', '12', 'nut', '1']);
  await chat.expectAccessible();
  const { name, text } = await chat.download('Download CSV');
  expect([name, ...text.trim().split(/\r?\n/)]).toEqual(['result.csv', 'part,total', 'bolt,12', 'nut,1']);
});

test('a file used before is found by its name, and attached to a new chat', async () => {
  const { user, chat, page } = await open();
  const earlier = await user.newChat();
  await user.add(earlier, 'lease.txt', 'three months');
  await user.add(earlier, 'other.txt', 'nothing');
  await chat.button('New chat').click();
  await chat.button('Used before').click();
  await chat.dialog.getByText('other.txt').waitFor();
  await chat.expectAccessible();
  await page.getByLabel('Search files').fill('lea');
  await chat.dialog.getByText('other.txt').waitFor({ state: 'detached' });
  await chat.dialog.getByRole('button', { name: 'lease.txt' }).click();
  await chat.expectChips(/lease.txt.*Ready/);
  await chat.ask('Notice?');
  expect(provider.requests[0].text).toContain('three months');
  expect(chat.id).not.toMatch(new RegExp(`new|${earlier}`));
});

test('a sent file can be taken out, and its message can still be asked again', async () => {
  const { chat } = await open();
  await chat.attach({ 'payroll.txt': 'private figures' });
  await chat.ask('Oops');
  await chat.log.getByRole('button', { name: 'payroll.txt' }).click();
  await chat.button('Remove from chat').click();
  await chat.expectAccessible();
  await chat.button('Remove').click();
  await chat.log.getByRole('button', { name: /payroll.txt.*Removed/ }).waitFor();
  await chat.expectSaid('Oops', 'OK');

  await chat.button('Regenerate').click();
  await eventually(() => provider.requests.length === 2);
  expect(provider.requests[1].text).not.toContain('private figures');
});
