import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { times, type Inputs } from './inputs.ts';
import { memoryMb, resetPeak, timed } from './measure.ts';
import { call, Visitor } from './service.ts';
import type { Services } from './start-services.ts';

const MIB = 2 ** 20;
const ENDLESS_SQL = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';

/** What one user's load costs the API and another user. Each row of the table, by its title. */
export function heavyUse({ small, photo, book }: Inputs, { attache, pids, spoolFolder }: Services) {
  const query = (visitor: Visitor, id: string, sql: string) =>
    visitor.post(`/v1/attachments/${id}/query`, { sql });
  const thumbnail = async (visitor: Visitor, id: string, page: number) =>
    call((await visitor.get(`/v1/attachments/${id}/url?variant=thumbnail&page=${page}`)).url, '');
  const spoolMb = () =>
    readdirSync(spoolFolder).reduce(
      (sum, name) => sum + (statSync(join(spoolFolder, name), { throwIfNoEntry: false })?.size ?? 0) / MIB,
      0,
    );

  /** `prepare` gives the load. While that runs, another user queries and fetches new thumbnails. */
  const under = (prepare: (hog: Visitor) => Promise<() => Promise<unknown>[]>) => async () => {
    const [hog, other] = await Promise.all(times(2, () => Visitor.arrive(attache)));
    const [sheet, pdf] = await Promise.all([other.add(small.workbook), other.add(book.pdf)]);
    await Promise.all([query(other, sheet, 'SELECT count(*) FROM Ledger'), other.searchable(pdf)]);
    const load = await prepare(hog);
    while (spoolMb() > 0) await sleep(200);

    resetPeak([pids.api]);
    let isRunning = true;
    const outcomes = Promise.allSettled(load()).finally(() => (isRunning = false));
    const worst = { query: 0, thumbnail: 0, spool: 0 };
    for (let page = 1; isRunning && page <= 300; page++) {
      await sleep(100);
      worst.query = Math.max(
        worst.query,
        await timed(() => query(other, sheet, 'SELECT count(*) FROM Ledger')),
      );
      worst.thumbnail = Math.max(worst.thumbnail, await timed(() => thumbnail(other, pdf, page)));
      worst.spool = Math.max(worst.spool, spoolMb());
    }
    const answered = (await outcomes).filter(({ status }) => status === 'fulfilled').length;
    for (const visitor of [hog, other]) visitor.leave();
    return (
      `${answered} answered. The other user's slowest query ${Math.round(worst.query)} ms, thumbnail ` +
      `${Math.round(worst.thumbnail)} ms. API peak ${memoryMb([pids.api], 'VmHWM')} MB, spool ${Math.round(worst.spool)} MB`
    );
  };

  return new Map([
    [
      '16 queries that never end',
      under(async (hog) => {
        const id = await hog.add(small.workbook);
        await query(hog, id, 'SELECT 1');
        return () => times(16, () => query(hog, id, ENDLESS_SQL));
      }),
    ],
    [
      '40 thumbnails of a 43 MB scan',
      under(async (hog) => {
        const id = await hog.add({ name: 'scan.pdf', bytes: await heavyScan() });
        return () => times(40, (page) => thumbnail(hog, id, page + 1));
      }),
    ],
    [
      '6 bodies with a 48 MB data URL',
      under(async (hog) => {
        const bytes = Buffer.concat([photo.bytes, randomBytes(48 * MIB - photo.bytes.length)]);
        const items = [{ type: 'image', dataUrl: `data:image/jpeg;base64,${bytes.toString('base64')}` }];
        const body = { type: 'application/json', parts: [Buffer.from(JSON.stringify({ items }))] };
        return () =>
          times(6, () => call(`${hog.url}/v1/conversations/${hog.chat}/resources`, hog.token, 'POST', body));
      }),
    ],
    [
      '16 searches of a 50 MB text',
      under(async (hog) => {
        const id = await hog.add({ name: 'long.txt', bytes: Buffer.alloc(50 * MIB, book.text) });
        await hog.send([id]);
        await hog.searchable(id);
        const paths = [
          `/v1/attachments/${id}/search?q=absent`,
          `/v1/conversations/${hog.chat}/search?q=${encodeURIComponent(book.phrase)}`,
        ];
        return () => times(16, (at) => hog.get(paths[at % 2]));
      }),
    ],
    [
      'A minute at rest, after all of the above',
      async () => {
        await sleep(60_000);
        const shares = Object.entries(pids).map(
          ([name, pid]) => [name, memoryMb([pid], 'Pss', { withChildren: true })] as const,
        );
        const total = shares.reduce((sum, [, megabytes]) => sum + megabytes, 0);
        const resident = memoryMb(Object.values(pids), 'VmRSS', { withChildren: true });
        return `${total} MB (${shares.map((share) => share.join(' ')).join(', ')}), or ${resident} MB with shared pages counted in each process`;
      },
    ],
  ]);
}

/** Forty pages of noise, which does not compress. */
async function heavyScan(): Promise<Buffer> {
  const document = await PDFDocument.create();
  const raw = { width: 1240, height: 1754, channels: 1 } as const;
  for (let count = 0; count < 40; count++) {
    const jpeg = await sharp(randomBytes(raw.width * raw.height), { raw })
      .jpeg({ quality: 62 })
      .toBuffer();
    const page = document.addPage();
    page.drawImage(await document.embedJpg(jpeg), page.getSize());
  }
  return Buffer.from(await document.save());
}
