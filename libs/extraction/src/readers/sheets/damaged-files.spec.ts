import { unzipSync } from 'fflate';
import * as fc from 'fast-check';
import { ParserPool } from '#extraction';
import { compoundFile, zip } from '../../../../../test/fixtures/containers.ts';
import { limits, save } from '../../../../../test/fixtures/sheets-reading.ts';
import { SAVERS, xlsbParts } from '../../../../../test/fixtures/sheets-marked.ts';
import { xlsStream } from '../../../../../test/fixtures/sheets-xls.ts';
import {
  formatted,
  odsCell,
  odsNumber,
  odsParts,
  odsRow,
  xlsx,
} from '../../../../../test/fixtures/sheets.ts';
import type { Format } from '../../source.ts';

const pool = new ParserPool({ size: 1, warm: false, background: false, memoryMb: 1024, limits });
afterAll(() => pool.close());

const sheets = {
  First: [
    ['Name', 'Day', 'Share'],
    ['Ada', formatted(45366, 'd/m/yyyy'), formatted(0.075, '0.0%')],
    ['Total', true, 4006381333931],
  ],
  Second: [[1.5, 'two']],
};
const workbook = await xlsx(sheets);
const stream = xlsStream(sheets);
const document = odsParts({
  S: [odsRow([odsCell('a'), odsNumber('1', 1)], 3), odsRow([odsCell('<text:s/>b')])],
});

const marked = {
  rows: [
    ['Name', 'Cost', 'Rate'],
    ['~~Ada~~ Bo', 5, 1],
    [null, { struck: 6 }, 2],
  ],
  merges: ['A2:A3'],
  hiddenColumns: [2],
  comments: { B2: 'Why?' },
};
const savedAs = Object.fromEntries(
  await Promise.all(SAVERS.map(async ([name, , write]) => [name, await write(marked)] as const)),
);

const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(1_000_000)),
    removed: fc.constantFrom(0, 1, 1, 4, 40, 1e6),
    inserted: fc.constantFrom(
      '',
      '\0',
      '\xff',
      '\xff\xff\xff\x7f',
      '"',
      '<',
      '>',
      '&',
      '\r',
      '-1',
      '99999999999',
    ),
    keepsLength: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);
type Edits = typeof edits extends fc.Arbitrary<infer Value> ? Value : never;

function damage(content: string | Uint8Array, changes: Edits): Buffer {
  return changes.reduce((bytes, { at, removed, inserted, keepsLength }) => {
    const start = at % (bytes.length + 1);
    const rest = bytes.subarray(start + (keepsLength ? inserted.length : removed));
    return Buffer.concat([bytes.subarray(0, start), Buffer.from(inserted, 'latin1'), rest]);
  }, Buffer.from(content));
}

function damagePart(parts: Record<string, string | Uint8Array>, changes: Edits): Buffer {
  const names = Object.keys(parts).filter((name) => /sheet\d|workbook|styles|Strings|content\./.test(name));
  const name = names[changes[0].at % names.length];
  return zip({ ...parts, [name]: damage(parts[name], changes) });
}

test.each<[Format, string, (changes: Edits) => Buffer | string]>([
  ['xlsx', 'archive', (changes) => damage(workbook, changes)],
  ['xlsx', 'parts', (changes) => damagePart(unzipSync(workbook), changes)],
  ['xls', 'container', (changes) => damage(compoundFile({ Workbook: stream }), changes)],
  ['xls', 'records', (changes) => compoundFile({ Workbook: damage(stream, changes) })],
  ['xls', 'comments and merged cells', (changes) => damage(savedAs.xls, changes)],
  ['xls', 'XML', (changes) => damage(savedAs['XML Spreadsheet 2003'], changes).toString()],
  ['xls', 'HTML', (changes) => damage(savedAs.HTML, changes).toString()],
  ['xlsb', 'parts', (changes) => damagePart(xlsbParts(marked), changes)],
  ['ods', 'content', (changes) => damagePart(document, changes)],
  ['csv', 'text', (changes) => damage('Report\n\na;"b\n""c""";d\n1,5;2;01.02.2024\n3;4;5\n', changes)],
])('%s with damaged %s is read or fails with a code', async (format, _, make) => {
  const outcomes = new Set<string>();
  for (const changes of await fc.sample(edits, { seed: 1, numRuns: 80 })) {
    const source = save(format, make(changes));
    const options = { timeoutMs: 50_000 };
    const tasks = [
      pool.run('extract', { source, budget: 1000 }, options),
      pool.run('buildTables', { source, databasePath: `${source.path}.sqlite` }, options),
    ];
    for (const result of await Promise.allSettled(tasks)) {
      outcomes.add(result.status === 'fulfilled' ? 'read' : result.reason.code);
    }
  }
  expect(outcomes).toContain('read');
  expect(['read', 'unreadable', 'too_large', 'password_protected']).toEqual(
    expect.arrayContaining([...outcomes]),
  );
});
