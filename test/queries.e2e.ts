import { formatted, xlsx } from './fixtures/sheets.ts';
import { problem, type User } from './support/client.ts';
import { useInstallation, type Installation } from './support/installation.ts';

const COUNTING = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

async function add(attache: Installation, filename: string, content: string | Uint8Array) {
  const user = await attache.signIn();
  const { id, status } = await user.add(await user.newChat(), filename, content);
  expect(status).toBe('ready');
  return (sql: unknown, asker: User = user) =>
    asker.patiently(() => asker.post(`/v1/attachments/${id}/query`, { sql }));
}

const refusal = (detail: RegExp) => problem(400, 'invalid_args', { detail: expect.stringMatching(detail) });

describe('a query', () => {
  const attache = useInstallation({ QUERY_DEADLINE_S: 50, PARSER_MEMORY_MB: 512 });
  let ask: Awaited<ReturnType<typeof add>>;

  beforeAll(async () => {
    const money = (value: number) => formatted(value, '"$"#,##0');
    const Sales = [
      ['Sales, first quarter'],
      [],
      ['Zip', 'Day', 'Amount'],
      ['00501', new Date('2024-03-15'), money(1234.25)],
      ['10001', new Date('2024-03-16'), money(0.5)],
    ];
    const Costs = [
      ['Item', 'Cost'],
      ['Rent', 5],
      ['Power', 6],
      ['Total', 11],
    ];
    const Pay = [['Salary'], [90_000]];
    ask = await add(
      attache,
      'sales.xlsx',
      await xlsx({ Sales, Costs, Pay }, { hidden: { Pay: 'veryHidden' } }),
    );
  });

  test('gives typed, raw values under the header that is below the title', async () => {
    const { status, body } = await ask('SELECT * FROM Sales WHERE Amount > 1000');
    expect(status).toBe(200);
    expect(body).toEqual({
      columns: ['Zip', 'Day', 'Amount'],
      rows: [['00501', '2024-03-15', 1234.25]],
      truncated: false,
    });
  });

  test('adds up 40,000 rows of decimal commas exactly, far past the cut', async () => {
    const rows = Array.from({ length: 40_000 }, (_, index) => `${index};${index},07\r\n`);
    const askLedger = await add(attache, 'ledger.csv', `Nr;Betrag\r\n${rows.join('')}`);
    expect((await askLedger('SELECT count(*), sum(Betrag) FROM data')).body.rows).toEqual([
      [40_000, 799_982_800],
    ]);
    expect((await askLedger('SELECT * FROM data')).body.truncated).toBe(true);
  });

  test('does not count a row of totals twice, and says where it went', async () => {
    const { body } = await ask('SELECT sum(Cost) FROM Costs');
    expect(body).toMatchObject({ rows: [[11]], notes: [expect.stringContaining('"Costs totals"')] });
  });

  test('by the model carries the same note', async () => {
    const user = await attache.signIn();
    const chat = await user.newChat();
    const { id, resourceId } = await user.add(chat, 'costs.csv', 'Item,Cost\nRent,5\nPower,6\nTotal,11\n');
    const format = 'ai-sdk';
    const messages = [{ key: 'first', attachmentIds: [id] }];
    await user.post(`/v1/conversations/${chat}/render`, { format, messages }).expect(200);
    const input = { resource_id: resourceId, sql: 'SELECT sum(Cost) FROM data' };
    const { body } = await user
      .post(`/v1/conversations/${chat}/tools/resource_query`, { input, format })
      .expect(200);
    expect(body.parts[0].text).toContain('[11]\nNote: "data" leaves out 1 row of totals');
  });

  test('on a hidden or unknown sheet is answered with the visible tables and columns', async () => {
    const response = await ask('SELECT * FROM Pay');
    refusal(/"Sales" \("Zip" TEXT, "Day" TEXT, "Amount" REAL\)/)(response);
    expect(response.body.detail).not.toContain('Salary');
    expect(attache.logs).not.toMatch(/Amount|Salary/);
  });

  test.each([
    'DELETE FROM Sales',
    'SELECT 1; DROP TABLE Sales',
    "ATTACH ':memory:' AS other",
    'SELECT file FROM pragma_database_list',
    "SELECT readfile('package.json')",
    "SELECT load_extension('none')",
  ])('cannot be %s', async (sql) => {
    refusal(/exactly one SELECT|no such function/)(await ask(sql));
    expect((await ask('SELECT count(*) FROM Sales')).body.rows).toEqual([[2]]);
  });

  test('is stopped when it takes too much memory, and the next one runs', async () => {
    refusal(/too much memory/)(
      await ask(`${COUNTING} SELECT randomblob(1e6) AS b FROM n WHERE i < 5000 ORDER BY b`),
    );
    expect((await ask('SELECT 1')).body.rows).toEqual([[1]]);
  });

  test("reaches nobody else's file, and no plain text", async () => {
    problem(404, 'not_found')(await ask('SELECT 1', await attache.signIn()));
    const askNotes = await add(attache, 'notes.txt', 'a,b\n1,2\n');
    refusal(/only on a spreadsheet/)(await askNotes('SELECT 1'));
  });

  test('must be text', async () => {
    refusal(/sql/)(await ask(7));
  });
});

describe('an endless query', () => {
  const attache = useInstallation({ QUERY_DEADLINE_S: 3 });

  test('is stopped at the time limit, and the next one runs', async () => {
    const ask = await add(attache, 'one.csv', 'n\n1\n');
    refusal(/time limit of 3 s/)(await ask(`${COUNTING} SELECT count(*) FROM n`));
    expect((await ask('SELECT n FROM data')).body.rows).toEqual([[1]]);
  });
});
