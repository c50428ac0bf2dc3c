import { times, type Input, type Inputs } from './inputs.ts';
import { measureLibrary } from './libraries.ts';
import { IDLE_AFTER_BATCH_MS, measure, percentile, timed, type Effort, type Figures } from './measure.ts';
import type { Comparison } from './report.ts';
import { Visitor, type Service } from './service.ts';
import type { Services } from './start-services.ts';

const CLIENTS = 16;
const BACKLOG = 20;
const NO_FIGURES = { slowestMs: NaN, cpuMs: NaN, peakMb: NaN };

export function uploadToEvent(service: Service, input: Input, effort?: Effort): Promise<Figures> {
  return uploadAnd(service, input, async () => undefined, effort);
}

function uploadAnd(
  service: Service,
  input: Input,
  then: (visitor: Visitor, id: string) => Promise<unknown>,
  effort?: Effort,
) {
  const setUp = async () => {
    const visitor = await Visitor.arrive(service);
    return () => visitor.timeOnce(async () => then(visitor, await visitor.add(input)));
  };
  return measure(service, setUp, effort);
}

/** Each row of the table, by its title. */
export function comparisons(inputs: Inputs, { attache, plain }: Services) {
  const { book, workbook, text, photo } = inputs;
  const longPdf = book.pdf;
  const rows = new Map<string, () => Promise<Comparison>>();
  const measured = new Map<string, Figures>();
  async function libraries(names: string[], { path }: Input): Promise<Figures[]> {
    for (const library of names)
      if (!measured.has(library + path))
        measured.set(library + path, await measureLibrary({ library, path }, { warmUps: 1 }));
    return names.map((library) => measured.get(library + path));
  }
  const against =
    (peers: string[], input: Input, target: number, ours: () => Promise<Figures>) => async () => ({
      ours: await ours(),
      others: await libraries(peers, input),
      target,
    });

  const { docx, pptx, ods } = inputs.documents;
  const peers = ['anydoc'];
  for (const input of [workbook, docx, pptx, ods]) {
    const wholeText = async () => (await libraries(['Attache'], input))[0];
    rows.set(`\`extract\` of all of ${input.name}`, against(peers, input, 2, wholeText));
    rows.set(
      `Upload to \`ready\`, ${input.name}`,
      against(peers, input, input === workbook ? 10 : 2, () => uploadToEvent(attache, input, { warmUps: 1 })),
    );
  }
  for (const [pages, scan] of inputs.scans) {
    const read = () =>
      uploadAnd(attache, scan, (visitor, id) => visitor.get(`/v1/attachments/${id}/text`), { warmUps: 1 });
    rows.set(
      `Upload until OCR has read ${pages === 1 ? 'a dense page' : `${pages} dense pages`}`,
      against(['Tesseract'], scan, pages === 1 ? 1 : 2, read),
    );
  }
  rows.set(`The mix, ${CLIENTS} clients`, () => throughput(inputs.mix, attache, plain));
  for (const [title, input] of Object.entries({ '20 KB text': text, '12 MP photo': photo })) {
    rows.set(`Upload to \`ready\`, ${title}`, async () => ({
      ours: await uploadToEvent(attache, input),
      others: [await uploadToEvent(plain, input)],
      target: 1,
    }));
  }
  rows.set(`Upload to \`ready\`, ${longPdf.name} again`, async () => ({
    ours: await measure(attache, async () => {
      const visitor = await Visitor.arrive(attache);
      await visitor.searchable(await visitor.add(longPdf));
      return () => visitor.timeOnce(() => visitor.add(longPdf));
    }),
    others: [{ ...(await uploadToEvent(attache, longPdf)), name: 'the first time' }],
    target: 3,
  }));
  rows.set(`A small file behind ${BACKLOG} long PDFs`, () => behindBacklog(attache, text, longPdf));
  rows.set('p99 of `GET` on an attachment while parsers are busy', () => whileBusy(attache, text, longPdf));
  return rows;
}

export async function readableBy(services: Service[], files: Input[]): Promise<Input[]> {
  const readable: Input[] = [];
  for (const file of files) {
    const visitors = await Promise.all(services.map((service) => Visitor.arrive(service)));
    const results = await Promise.allSettled(
      visitors.map((visitor) => visitor.timeOnce(() => visitor.add(file))),
    );
    if (results.every(({ status }) => status === 'fulfilled')) readable.push(file);
  }
  return readable;
}

/** Gives the run in which several clients upload the files, each as a new user's, until all are ready. */
export async function uploadAll(service: Service, files: Input[]) {
  const visitors = await Promise.all(files.map(() => Visitor.arrive(service)));
  const waiting = visitors.entries();
  const client = async () => {
    for (const [index, visitor] of waiting) await visitor.timeOnce(() => visitor.add(files[index]));
  };
  return () => timed(() => Promise.all(times(CLIENTS, client)));
}

/** The time for all of the files that both sides can read. */
async function throughput(files: Input[], attache: Service, plain: Service): Promise<Comparison> {
  const mix = await readableBy([attache, plain], files);
  const batch = times(Math.max(mix.length, 4 * CLIENTS), (index) => mix[index % mix.length]);
  const finishAll = async (service: Service) => {
    const figures = await measure(service, () => uploadAll(service, batch), {
      warmUps: 1,
      idleMs: IDLE_AFTER_BATCH_MS,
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
    { most: 3, warmUps: 0 },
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
    for (let count = 0; count < 1500; count++) durations.push(await timed(() => visitor.get(path)));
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
