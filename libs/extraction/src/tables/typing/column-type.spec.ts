import { save, tablesOf } from '../../../../../test/fixtures/sheets-reading.ts';
import { formatted, xlsx } from '../../../../../test/fixtures/sheets.ts';

const column = (name: string, typed: string[]) =>
  tablesOf(save('csv', [name, ...typed].map((text) => `k\t${text}\n`).join('')));

test.each([
  ['Amount', ['120.00', '80.50 CR', '5.00Cr'], [120, -80.5, -5]],
  ['Amount', ['1,500.00 Dr', '400.00 Cr', 'CR 2.50'], [1500, -400, -2.5]],
  ['Balance', ['120.00', '80.50 DR'], [120, -80.5]],
  ['Balance', ['120.00 CR', '80.50 CR'], [120, 80.5]],
  ['Quantity', ['40.0', "'-6.0", "'+2"], [40, -6, 2]],
  ['Amount', ['="150.25"', '"=""-20.00"""'], [150.25, -20]],
  ['Amount', ['1,23,456.00', '₹ 25,000', 'Rs. 500.00', 'INR 7', 'Rs.20/-'], [123_456, 25_000, 500, 7, 20]],
  ['Preis', ['CHF 80.–', "Fr. 1'200.50", '5.- CHF', '–3.50'], [80, 1200.5, 5, -3.5]],
  ['Amount', ['1,200円', '▲500円'], [1200, -500]],
  ['Preis', ['80,- €', 'EUR 1.200,50'], [80, 1200.5]],
  ['Part', ['R12', 'R13', 'CR 1042'], ['R12', 'R13', 'CR 1042']],
  ['Version', ['1.10', '1.1', '2'], ['1.10', '1.1', '2']],
  ['App', ['1.10', '1.1', '1.9'], ['1.10', '1.1', '1.9']],
  ['Price', ['1.10', '1.1', '1.9'], [1.1, 1.1, 1.9]],
  ['Each', ['1.10', '1.1', '4.95'], [1.1, 1.1, 4.95]],
  ['Day', ['28/11/24', '03/01/25'], ['2024-11-28', '2025-01-03']],
  ['Day', ['11/28/99', '1/3/00'], ['1999-11-28', '2000-01-03']],
  ['Day', ['1.2.24', '15.11.24'], ['2024-02-01', '2024-11-15']],
  ['Day', ['24/11/28', '24/12/15', '25/01/03'], ['2024-11-28', '2024-12-15', '2025-01-03']],
  ['Day', ['05-Jan-24', '3. März 2024', '7 de enero de 2025'], ['2024-01-05', '2024-03-03', '2025-01-07']],
  ['Sort code', ['20-11-45', '40-47-84', '30-12-10'], ['20-11-45', '40-47-84', '30-12-10']],
])('under %s, %j are %j', async (name, typed, values) => {
  expect((await column(name, typed))(`SELECT "${name}" FROM data`).rows.flat()).toEqual(values);
});

test('one padded value among thousands leaves its column numbers', async () => {
  const typed = Array.from({ length: 5000 }, (_, index) => String(index + 1));
  const query = await column('n', [...typed, '05']);
  expect(query('SELECT max(n), sum(n > 900) FROM data')).toMatchObject({
    rows: [[5000, 4100]],
    notes: ['"n" reads 1 value with a leading zero as a number.'],
  });
});

test('credits and debits that a number format marks have opposite signs', async () => {
  const rows = [['Amount'], [formatted(1500, '0.00" Dr"')], [formatted(400, '0.00" Cr"')]];
  const signed = [['Amount'], ...[1500, -400].map((value) => [formatted(value, '0.00" Dr";0.00" Cr"')])];
  const query = await tablesOf(save('xlsx', await xlsx({ rows, signed })));
  expect(query('SELECT sum(Amount) FROM rows UNION ALL SELECT sum(Amount) FROM signed').rows).toEqual([
    [1100],
    [1100],
  ]);
});

test.each([
  ['units', ['12 kg', '9 kg', '5'], /"w" holds text such as '12 kg'/],
  ['mixed currencies', ['$1', '€2', '3'], /mixes currencies/],
])('a sum over %s is refused', async (_, typed, advice) => {
  const query = await column('w', typed);
  expect(() => query('SELECT sum(w) FROM data')).toThrow(
    expect.objectContaining({ advice: expect.stringMatching(advice) }),
  );
  expect(query('SELECT max(w) FROM data').notes).toEqual([expect.stringContaining('"w" is text')]);
});

test('dates that were saved as day numbers have a note that converts them', async () => {
  const query = await column('Date', ['45366', '45367']);
  const [conversion] = /date\(.*\)/.exec(query('SELECT * FROM data').notes[0]);
  expect(query(`SELECT min(${conversion}) FROM data`).rows).toEqual([['2024-03-15']]);
});
