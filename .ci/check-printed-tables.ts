// Has LibreOffice print seeded statements and price lists, and checks that each adds up to the cent from its PDF.
// Run it with `node .ci/with-attache.ts .ci/check-printed-tables.ts [--seeds N]`.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ledgerOpenDocument } from '../test/fixtures/ledger-markup.ts';
import { ledger } from '../test/fixtures/ledgers.ts';
import { Client, User } from '../test/support/client.ts';
import { checkLedger } from '../test/support/ledger-check.ts';

const PROGRAMS = [
  { name: 'Writer', kind: 'text', extension: 'fodt', everyCell: true },
  // Calc sometimes prints one line more than it made room for, on top of the next row's text.
  { name: 'Calc', kind: 'spreadsheet', extension: 'fods', everyCell: false },
] as const;

const { url, seeds } = parseArgs({
  options: {
    url: { type: 'string', default: 'http://127.0.0.1:3000' },
    seeds: { type: 'string', default: '20' },
  },
}).values;
const host = new Client(url, `Bearer ${process.env.SERVICE_KEY}`);
const folder = mkdtempSync(join(tmpdir(), 'attache-ledgers-'));
try {
  const files = PROGRAMS.flatMap((program) =>
    Array.from({ length: Number(seeds) }, (_, seed) => {
      const [source, stem] = [ledger(seed), join(folder, `${program.name}-${seed}`)];
      writeFileSync(`${stem}.${program.extension}`, ledgerOpenDocument(source, program.kind));
      return { ...program, seed, source, stem };
    }),
  );
  execFileSync('soffice', [
    `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`,
    ...['--headless', '--convert-to', 'pdf', '--outdir', folder],
    ...files.map(({ stem, extension }) => `${stem}.${extension}`),
  ]);

  let right = 0;
  for (const { name, seed, source, stem, everyCell } of files) {
    const { body: session } = await host.post('/v1/sessions', { userId: randomUUID() }).expect(201);
    await checkLedger(new User(url, session), source, readFileSync(`${stem}.pdf`), everyCell).then(
      () => right++,
      (error: unknown) => console.log(`${name}, seed ${seed}: ${String(error)}`),
    );
  }
  console.log(`${right} of ${files.length} right`);
  process.exitCode = right > 0 && right === files.length ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
