import { times, type Input, type Inputs } from './inputs.ts';
import { measureLibrary } from './libraries.ts';
import { measure, percentile, timed, type Figures } from './measure.ts';
import type { Comparison } from './report.ts';
import { Visitor, type Service } from './service.ts';
import type { Services } from './start-services.ts';

const CLIENTS = 16;
const BACKLOG = 20;
const NO_FIGURES = { p99Ms: NaN, cpuMs: NaN, peakMb: NaN };

export function uploadToEvent(service: Service, input: Input): Promise<Figures> {
  return measure(service, async () => {
    const visitor = await Visitor.arrive(service);
    return () => visitor.timeOnce(() => visitor.add(input));
  });
}

async function libraries(names: string[], { path }: Input, pages?: number): Promise<Figures[]> {
  const figures = [];
  for (const library of names) figures.push(await measureLibrary({ library, path, pages }));
  return figures;
}

/** Each row of the table, by its title. */
export function comparisons(inputs: Inputs, { attache, plain }: Services) {
  const { longPdfs, workbook, text, photo } = inputs;
  const [longPdf] = longPdfs;
  const rows = new Map<string, () => Promise<Comparison>>();
  const wholeText = (input: Input, other: string) => async () => {
    const [ours, ...others] = await libraries(['Attache', other], input);
    return { ours, others, target: 2 };
  };

  for (const pdf of longPdfs) {
    rows.set(`Extraction alone, first 60,000 characters of ${pdf.name}`, async () => {
      const ours = await measureLibrary({ library: 'Attache', path: pdf.path, pages: 0 });
      // anydoc has no page limit.
      return { ours, others: await libraries(['liteparse', 'pdf-inspector'], pdf, ours.lastPage), target: 2 };
    });
    rows.set(`Upload to event, ${pdf.name}`, async () => ({
      ours: await uploadToEvent(attache, pdf),
      others: await libraries(['liteparse', 'pdf-inspector', 'anydoc'], pdf),
      target: 3,
    }));
    rows.set(`Whole text of ${pdf.name}`, wholeText(pdf, 'unpdf'));
  }
  rows.set('Upload to event, 100,000-row workbook', async () => ({
    ours: await uploadToEvent(attache, workbook),
    others: await libraries(['anydoc'], workbook),
    target: 10,
  }));
  rows.set('Whole text of that workbook', wholeText(workbook, 'exceljs'));
  rows.set(`The mix, ${CLIENTS} clients`, () => throughput(inputs.mix, attache, plain));
  for (const [title, input] of Object.entries({ '20 KB text': text, '12 MP photo': photo })) {
    rows.set(`Upload to event, ${title}`, async () => ({
      ours: await uploadToEvent(attache, input),
      others: [await uploadToEvent(plain, input)],
      target: 1,
    }));
  }
  rows.set(`Upload to event, ${longPdf.name} again`, async () => ({
    ours: await measure(attache, async () => {
      const visitor = await Visitor.arrive(attache);
      await visitor.add(longPdf);
      return () => visitor.timeOnce(() => visitor.add(longPdf));
    }),
    others: [{ ...(await uploadToEvent(attache, longPdf)), name: 'the first time' }],
    target: 3,
  }));
  rows.set(`A small file behind ${BACKLOG} long PDFs`, () => behindBacklog(attache, text, longPdf));
  rows.set('p99 of `GET` on a row while parsers are busy', () => whileBusy(attache, text, longPdf));
  return rows;
}

/** The time for all of the files that both sides can read. */
async function throughput(files: Input[], attache: Service, plain: Service): Promise<Comparison> {
  const mix: Input[] = [];
  for (const file of files) {
    const visitors = await Promise.all([attache, plain].map((service) => Visitor.arrive(service)));
    const results = await Promise.allSettled(
      visitors.map((visitor) => visitor.timeOnce(() => visitor.add(file))),
    );
    if (results.every(({ status }) => status === 'fulfilled')) mix.push(file);
  }
  const batch = times(Math.max(mix.length, 4 * CLIENTS), (index) => mix[index % mix.length]);

  const finishAll = async (service: Service) => {
    const figures = await measure(service, async () => {
      const visitors = await Promise.all(batch.map(() => Visitor.arrive(service)));
      const waiting = visitors.entries();
      const client = async () => {
        for (const [index, visitor] of waiting) await visitor.timeOnce(() => visitor.add(batch[index]));
      };
      return () => timed(() => Promise.all(times(CLIENTS, client)));
    });
    const perSecond = Math.round((batch.length * 1000) / figures.medianMs);
    console.error(`${service.name} finishes ${perSecond} files a second, of a mix of ${mix.length}`);
    return figures;
  };
  return { ours: await finishAll(attache), others: [await finishAll(plain)], target: 2 };
}

/** A comment after its end makes each copy of a PDF new, even to the same user. */
const copyOf = ({ name, bytes }: Input, index: number) => ({
  name,
  bytes: Buffer.concat([bytes, Buffer.from(`\n%${index}\n`)]),
});

/** The small file is sent as the last of the backlog is accepted. */
async function behindBacklog(service: Service, small: Input, long: Input): Promise<Comparison> {
  const copies = times(BACKLOG, (index) => copyOf(long, index));
  const backlogMs: number[] = [];
  const ours = await measure(
    service,
    async () => {
      const [hog, other] = await Promise.all(times(2, () => Visitor.arrive(service)));
      return async () => {
        const uploads = copies.map((copy) => hog.upload(copy));
        const backlog = hog.timeOnce(() => Promise.all(uploads.map(async (id) => hog.ready(await id))));
        await Promise.all(uploads);
        const ms = await other.timeOnce(() => other.add(small));
        backlogMs.push(await backlog);
        return ms;
      };
    },
    { most: 7 },
  );
  return {
    ours,
    others: [{ name: 'the backlog', medianMs: percentile(backlogMs, 0.5), ...NO_FIGURES }],
    target: 4,
  };
}

async function whileBusy(service: Service, small: Input, long: Input): Promise<Comparison> {
  const visitor = await Visitor.arrive(service);
  const path = `/v1/attachments/${await visitor.add(small)}`;
  const p99 = async (name: string) => {
    const durations = [];
    for (let count = 0; count < 3000; count++) durations.push(await timed(() => visitor.get(path)));
    return { name, medianMs: percentile(durations, 0.99), ...NO_FIGURES };
  };
  await p99('warming up');
  const idle = await p99('idle');

  let measuring = true;
  const keepParserBusy = async () => {
    for (let count = 0; measuring && count < 200; count++) {
      const reader = await Visitor.arrive(service);
      await reader.timeOnce(async () =>
        reader.get(`/v1/attachments/${await reader.add(long)}/search?q=absent`),
      );
    }
  };
  const load = Promise.all(times(3, keepParserBusy));
  const ours = await p99('Attache').finally(() => (measuring = false));
  await load;
  visitor.leave();
  return { ours, others: [idle], target: 1 / 3 };
}
