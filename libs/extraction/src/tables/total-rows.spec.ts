import { save, tablesOf } from '../../../../test/fixtures/sheets-reading.ts';
import { xlsx } from '../../../../test/fixtures/sheets.ts';

test.each([
  ['a film in the middle', 'Film,n/Alien,2/Heat,3/Total Recall,5/Up,1', 11],
  ['that film above a total', 'Film,n/Alien,2/Heat,3/Total Recall,5/Up,1/Total,11', 11],
  ['a firm', 'Firm,n/BP,9/Total,8/Eni,7', 24],
  ['a named total at the end', 'Item,n/a,2/b,3/Total costs,5', 5],
  ['a total for each group', 'Item,n/a,2/b,3/North total,5/c,1/d,6/South total,7', 12],
  ['a total at the top', 'Item,n/Total,6/a,2/b,4', 6],
  ['a total without a label', 'Item,n/a,2/b,4/,6', 6],
  ['a total with another label', 'Item,Team,n/a,x,2/b,y,4/All teams,,6', 6],
  ['the foot of an invoice', 'Item,Qty,n/a,1,60/b,2,40/Subtotal,,100/VAT,,20/Total,,120', 100],
  ['an average below the total', 'Item,n/a,2/b,4/Total,6/Average,3', 6],
  ['short records in a group', 'Item,Team,n/a,x,2/b,y,4/Subtotal,,6/c,,1/d,,9/Subtotal,,10', 16],
  ['a total after a date', 'Day,Item,n/2024-01-01,a,2/2024-01-02,b,4/2024-01-31,Total,6', 6],
])('with %s, the sum is right', async (_, content, sum) => {
  const query = await tablesOf(save('csv', content.replaceAll('/', '\n')));
  expect(query('SELECT sum(n) FROM data').rows).toEqual([[sum]]);
});

test('a record that waited to be settled keeps its place, and is named in a note', async () => {
  const query = await tablesOf(save('csv', 'Film,n\nAlien,2\nHeat,3\nTotal Recall,5\nUp,1\n'));
  expect(query('SELECT n FROM data')).toMatchObject({
    rows: [[2], [3], [5], [1]],
    notes: [expect.stringContaining("'Total Recall'")],
  });
});

test('a last row that adds up under an unknown label has a note', async () => {
  const query = await tablesOf(save('csv', 'Item,n\na,1\nb,2\nc,4\nYhteensä,7\n'));
  expect(query('SELECT sum(n) FROM data').notes).toEqual([
    expect.stringContaining('equals the sum of the others'),
  ]);
});

test('a formula that sums its own column is a total under any label, but a running sum is none', async () => {
  const running = (row: number, result: number) => ({ formula: `SUM(B$2:B${row})`, result });
  const S = [
    ['Item', 'n', 'So far'],
    ['a', 2, running(2, 2)],
    ['b', 2, running(3, 4)],
    ['Yhteensä', running(3, 4), 4],
  ];
  expect((await tablesOf(save('xlsx', await xlsx({ S }))))('SELECT count(*), sum(n) FROM S').rows).toEqual([
    [2, 4],
  ]);
});
