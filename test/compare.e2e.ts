import { Dice } from './chaos/dice.ts';
import { docx, paragraph } from './fixtures/documents.ts';
import { mixedPdf, textPdf } from './fixtures/pdf.ts';
import { useBrowser } from './support/browser.ts';
import { useModels } from './support/chat.ts';

const { provider, newChat } = useModels({ usual: { vision: true } });
const newPage = useBrowser();

const WORDS =
  'tenant landlord premises notice rent long-term repair insurance promptly within written consent'.split(
    ' ',
  );

/** About 250 characters each. */
function clauses(count: number): string[] {
  const dice = new Dice('contract');
  const words = (length: number) => Array.from({ length }, () => dice.pick(WORDS)).join(' ');
  return Array.from({ length: count }, (_, at) => `Clause ${at + 1}. The ${words(12)} shall ${words(16)}.`);
}

const withMay = (texts: string[], numbers: number[]) =>
  texts.map((text, at) => (numbers.includes(at + 1) ? text.replace('shall', 'may') : text));

test('three changed words are found between a long document and its PDF', async () => {
  const original = clauses(300);
  const page = await newPage();
  await page.setContent(
    `<style>@page { margin: 25mm; @top-left { content: "Lease" } @bottom-center { content: "Page " counter(page) } }</style>
    <h1>Terms</h1>${withMay(original, [7, 150, 299])
      .map((text) => `<p>${text}</p>`)
      .join('')}`,
  );
  const chat = await newChat();
  const files = [
    await chat.add('lease.docx', docx(['Terms', ...original].map((text) => paragraph(text)).join(''))),
    await chat.add('signed.pdf', await page.pdf({ preferCSSPageSize: true })),
  ];
  const input = { resource_id: files[0].resourceId, other_id: files[1].resourceId };
  provider.script({ tool: 'resource_compare', input }, { text: 'Three duties became options.' });
  await chat.send('What changed?', files);

  const [result] = provider.requests.at(-1).toolResults;
  expect(result).toContain('3 differences in all');
  expect(result.match(/\[-\w+-\]\{\+\w+\+\}/g)).toEqual(Array(3).fill('[-shall-]{+may+}'));
  const [, offset, pdfPage, pdfOffset] = /3\. First: offset (\d+)\. Second: page (\d+), offset (\d+)/.exec(
    result,
  );
  expect(Number(pdfPage)).toBeGreaterThanOrEqual(files[1].pages - 1);
  const readAt = async ({ resourceId }, at: string) =>
    (await chat.tool('resource_read', { resource_id: resourceId, offset: at })).text;
  expect(await readAt(files[0], offset)).toMatch(/<content-\w+>\nshall\s/);
  expect(await readAt(files[1], pdfOffset)).toMatch(/<content-\w+>\nmay\s/);
});

test('following the cursor gives each difference once', async () => {
  const chat = await newChat();
  const original = clauses(400);
  const changed = withMay(
    original,
    original.map((_, at) => at + 1),
  );
  const files = [await chat.add('a.txt', original.join('\n')), await chat.add('b.txt', changed.join('\n\n'))];
  await chat.render('m1', files);
  const numbers: number[] = [];
  let input: object | undefined = { resource_id: files[0].resourceId, other_id: files[1].resourceId };
  while (input) {
    const { text } = await chat.tool('resource_compare', input);
    expect(text.length).toBeLessThan(21_000);
    numbers.push(...[...text.matchAll(/^(\d+)\. First/gm)].map(([, number]) => Number(number)));
    input = JSON.parse(/resource_compare (\{.*?\})/.exec(text)?.[1] ?? 'null');
  }
  expect(numbers).toEqual(original.map((_, at) => at + 1));
});

test('a scan is compared by its OCR, and the model is told so', async () => {
  const chat = await newChat();
  const text = 'The tenant shall pay the rent on the first day of each month.';
  const files = [
    await chat.add('typed.pdf', await textPdf([text])),
    await chat.add('scan.pdf', await mixedPdf([{ scan: text.replace('first', 'last') }])),
  ];
  await chat.render('m1', files);
  const result = await chat.tool('resource_compare', {
    resource_id: files[0].resourceId,
    other_id: files[1].resourceId,
  });
  expect(result.text).toMatch(/\[-first-\]\{\+last\+\}[^]*read by OCR/);
});

test('a file of another chat, and one that is too long, are refused', async () => {
  const [chat, other] = [await newChat(), await newChat()];
  const own = await chat.add('own.txt', 'Rent is due.');
  const long = await chat.add('long.txt', 'Rent is due.\n'.repeat(400_000));
  const foreign = await other.add('foreign.txt', 'A secret.');
  await Promise.all([chat.render('m1', [own, long]), other.render('m1', [foreign])]);
  const compareWith = async ({ resourceId }) =>
    (await chat.tool('resource_compare', { resource_id: own.resourceId, other_id: resourceId })).text;
  expect(await compareWith(foreign)).toContain('No file with that resource_id');
  expect(await compareWith(long)).toContain('up to 5,000,000 characters');
  expect(await compareWith(own)).toContain('No word differs.');
});
