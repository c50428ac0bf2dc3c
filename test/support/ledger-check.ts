import assert from 'node:assert/strict';
import type { Ledger } from '../fixtures/ledgers.ts';
import type { User } from './client.ts';

/**
 * Uploads the PDF of a ledger, and throws unless it is one table that has all the ledger's rows and adds up to the
 * cent. With `everyCell`, the first two cells of each row, which hold the wrapped text, must be right too.
 */
export async function checkLedger(user: User, ledger: Ledger, pdf: Uint8Array, everyCell: boolean) {
  const { id, pages } = await user.add(await user.newChat(), 'ledger.pdf', pdf);
  async function query(sql: string) {
    const { body } = await user.patiently(() => user.post(`/v1/attachments/${id}/query`, { sql }));
    assert.ok(body.rows, body.detail);
    return body.rows;
  }
  assert.ok(pages > 2, 'The ledger must run over several pages.');

  const summed = ledger.columns.filter(({ cents }) => cents !== undefined);
  const sums = summed.map(({ name }) => `round(100 * sum("${name}"))`);
  const [[count, firstPage, lastPage, ...cents]] = await query(
    `SELECT count(*), min(page), max(page), ${sums.join(', ')} FROM table_1`,
  );
  assert.deepEqual(
    { count, firstPage, cents },
    { count: ledger.rows.length, firstPage: 1, cents: summed.map((column) => column.cents) },
  );
  // The last page may hold nothing but the total.
  assert.ok(lastPage >= pages - 1, `The rows end on page ${lastPage} of ${pages}.`);
  if (!everyCell) return;

  // A producer may break a line after the hyphen of a reference.
  const [first, second] = ledger.columns.map(({ name }) => `replace("${name}", '- ', '-')`);
  const [[cells]] = await query(`SELECT json_group_array(json_array(${first}, ${second})) FROM table_1`);
  assert.deepEqual(
    JSON.parse(cells),
    ledger.rows.map((row) => row.slice(0, 2)),
  );
}
