import ExcelJS from 'exceljs';
import { drawnPdf, PAGE, pagedPdf, placedPdf, table } from './fixtures/pdf-drawing.ts';
import { pictureOf } from './fixtures/pdf.ts';
import { formatted, xlsx } from './fixtures/sheets.ts';
import { useModels, type Chat } from './support/chat.ts';
import { problem } from './support/client.ts';

const { provider, newChat } = useModels({ main: { vision: true } }, { QUERY_DEADLINE_S: 50 });

const HEADER = ['Invoice', 'Customer', 'Amount'];
const INVOICES = Array.from(
  { length: 60 },
  (_, index) => [`INV-${100 + index}`, `Customer ${index % 7}`, 10.25 + index] as const,
);
/** The bank has no payment for the fourth invoice, and too little for the last. */
const BANK = `Reference;Paid\n${INVOICES.filter((_, index) => index !== 3)
  .map(
    ([number, , amount]) =>
      `${number};${(number === 'INV-159' ? 50 : amount).toFixed(2).replace('.', ',')}\n`,
  )
  .join('')}`;
const UNPAID = [
  ['INV-103', 13.25],
  ['INV-159', 19.25],
];

const workbook = () => xlsx({ Invoices: [HEADER, ...INVOICES.map((row) => [...row])] });
const statement = () =>
  pagedPdf(2, ({ write }, page) => {
    const rows = INVOICES.slice(30 * (page - 1), 30 * page).map((row) => row.map(String));
    write(...table([HEADER, ...rows], [60, 220, 420], 60));
  });

const unpaid = (invoices: string, bankId: string) =>
  `SELECT Invoice, Amount - coalesce(Paid, 0) AS Due FROM ${invoices} ` +
  `LEFT JOIN "${bankId}".data ON Reference = Invoice WHERE Due > 0 ORDER BY 1`;

const query = (chat: Chat, body: object) => chat.user.patiently(() => chat.post('query', body));
const tablesOf = async ({ user }: Chat, { id }: { id: string }) =>
  (await user.patiently(() => user.get(`/v1/attachments/${id}/tables`))).body.items;

test.each([
  ['a workbook', 'invoices.xlsx', workbook, 'Invoices'],
  ['a PDF', 'invoices.pdf', statement, 'table_1'],
])('the model reconciles a CSV against %s in one call', async (_, filename, make, name) => {
  const chat = await newChat();
  const [invoices, bank] = [await chat.add(filename, await make()), await chat.add('bank.csv', BANK)];
  const sql = unpaid(`"${invoices.resourceId}"."${name}"`, bank.resourceId);
  const input = { resource_ids: [invoices.resourceId, bank.resourceId], sql };
  provider.script({ tool: 'resource_query', input }, { text: 'Two are open.' });
  await chat.send('Which invoices are unpaid?', [invoices, bank]);

  const { text, toolResults } = provider.requests.at(-1);
  expect(text).toContain(`table "${name}" ("Invoice", "Customer", "Amount"`);
  expect(toolResults).toEqual([
    expect.stringContaining(UNPAID.map((row) => `${JSON.stringify(row)}\n`).join('')),
  ]);
});

test("a file's tables are listed with their columns, rows and pages", async () => {
  const chat = await newChat();
  const columns = [
    { name: 'Invoice', type: 'TEXT' },
    { name: 'Customer', type: 'TEXT' },
    { name: 'Amount', type: 'REAL' },
  ];
  expect(await tablesOf(chat, await chat.add('a.xlsx', await workbook()))).toEqual([
    { name: 'Invoices', columns, rows: 60, pages: [1] },
  ]);
  expect(await tablesOf(chat, await chat.add('a.pdf', await statement()))).toEqual([
    { name: 'table_1', columns: [...columns, { name: 'page', type: 'INTEGER' }], rows: 60, pages: [1, 2] },
  ]);
  expect(await tablesOf(chat, await chat.add('a.html', '<p>Only words.</p>'))).toEqual([]);
  expect(await tablesOf(chat, await chat.add('a.txt', 'a\tb\n1\t2\n'))).toEqual([]);
});

test("a table far past a document's excerpt is queried whole", async () => {
  const chat = await newChat();
  const html = `${'<p>Nothing of note is said here.</p>'.repeat(12_000)}<table><tr><th>Part<th>Cost<tr><td>a<td>2<tr><td>b<td>3</table>`;
  const { resourceId, truncated } = await chat.add('long.html', html);
  expect(truncated).toBe(true);
  expect(
    (await query(chat, { resourceIds: [resourceId], sql: 'SELECT sum(Cost) FROM table_1' })).body.rows,
  ).toEqual([[5]]);
});

test('a table on a scanned page is read by OCR, and its answer says so', async () => {
  const chat = await newChat();
  const rows = [
    ['Customer', 'Amount'],
    ['Harbour', '120.50'],
    ['Market', '340.25'],
    ['Station', '98.00'],
  ];
  const page = await pictureOf(await placedPdf(table(rows, [60, 320], 80)));
  const png = await page.png().toBuffer();
  const scan = await drawnPdf(async ({ document, page: blank }) => {
    blank.drawImage(await document.embedPng(new Uint8Array(png)), PAGE);
  });
  const { resourceId } = await chat.add('scan.pdf', scan);
  expect(
    (await query(chat, { resourceIds: [resourceId], sql: 'SELECT sum(Amount) FROM table_1' })).body,
  ).toMatchObject({
    rows: [[558.75]],
    notes: [expect.stringContaining('OCR')],
  });
});

describe("a query over a chat's files", () => {
  let chat: Chat;
  let request: { resourceIds: string[]; sql: string };

  beforeAll(async () => {
    chat = await newChat();
    const [invoices, bank] = [await chat.add('a.xlsx', await workbook()), await chat.add('bank.csv', BANK)];
    request = {
      resourceIds: [invoices.resourceId, bank.resourceId],
      sql: unpaid('Invoices', bank.resourceId),
    };
  });

  test('gives rows', async () => {
    expect((await query(chat, request)).body).toEqual({
      columns: ['Invoice', 'Due'],
      rows: UNPAID,
      truncated: false,
    });
  });

  test('gives its whole result as CSV', async () => {
    const response = await query(chat, { ...request, format: 'csv' });
    expect(response.headers).toMatchObject({
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': expect.stringMatching(/^attachment; filename="?result\.csv/),
    });
    expect(response.text).toBe('\ufeffInvoice,Due\r\nINV-103,13.25\r\nINV-159,19.25\r\n');
  });

  test('gives its whole result as XLSX, past the rows of an answer', async () => {
    const sql = 'SELECT a.Invoice FROM Invoices a, Invoices b';
    const { body } = await chat.user.patiently(() =>
      chat.post('query', { ...request, sql, format: 'xlsx' }).responseType('blob'),
    );
    expect((await new ExcelJS.Workbook().xlsx.load(body)).worksheets[0].rowCount).toBe(3601);
  });

  test('answers a wrong name with the tables of each file, also when a file was asked for', async () => {
    const detail = expect.stringContaining(
      `"${request.resourceIds[1]}"."data" ("Reference" TEXT, "Paid" REAL)`,
    );
    problem(400, 'invalid_args', { detail })(
      await query(chat, { ...request, sql: 'SELECT * FROM bank', format: 'csv' }),
    );
  });

  test("reaches neither another chat's file nor another user's chat", async () => {
    const other = await chat.user.newChat();
    problem(404, 'not_found')(await chat.user.post(`/v1/conversations/${other}/query`, request));
    problem(404, 'not_found')(await (await newChat()).user.post(`${chat.path}/query`, request));
  });

  test('by the model reaches only files that were sent', async () => {
    const { isError, text } = await chat.tool('resource_query', {
      resource_ids: request.resourceIds,
      sql: 'SELECT 1',
    });
    expect([isError, text]).toEqual([
      true,
      expect.stringContaining('No file with that resource_id was sent'),
    ]);
  });

  test.each([{ resourceIds: [] }, { resourceIds: Array(11).fill('a') }, { format: 'pdf' }])(
    'is refused with %j',
    async (change) => {
      problem(400, 'invalid_args')(await query(chat, { ...request, ...change }));
    },
  );
});

test('the model reads cells by their address, with their formulas', async () => {
  const chat = await newChat();
  const Plan = [
    ['Price', 'Units', 'Sales'],
    [2.5, 1000, formatted({ formula: 'A2*B2', result: 2500 }, '#,##0')],
  ];
  const [book, notes] = [
    await chat.add('plan.xlsx', await xlsx({ Cover: [['Plan']], Plan })),
    await chat.add('a.txt', 'Hello'),
  ];
  await chat.render('first', [book, notes]);
  const read = async ({ resourceId }, input: object) =>
    (await chat.tool('resource_read', { resource_id: resourceId, ...input })).text;
  expect(await read(book, { page: 2, range: 'B2:C2' })).toContain('B2: 1000\nC2: 2,500 [formula: =A2*B2]\n');
  expect(await read(book, { page: 3, range: 'A1' })).toContain('1 "Cover", 2 "Plan"');
  expect(await read(notes, { range: 'A1' })).toContain('range is only for a spreadsheet');
});
