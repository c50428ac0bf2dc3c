import { uploadToEvent } from './comparisons.ts';
import type { Input, Inputs } from './inputs.ts';
import { measureLibrary } from './libraries.ts';
import { measure, type Figures } from './measure.ts';
import type { Spread } from './report.ts';
import { Visitor } from './service.ts';
import type { Services } from './start-services.ts';

/** There are many files, so each is timed only a few times. */
const BRIEFLY = { most: 3, warmUps: 1 };

/** The rows that are measured on every long PDF, by their titles. */
export function longPdfComparisons({ longPdfs }: Inputs, { attache }: Services) {
  const measured = new Map<string, Figures>();
  const library = (name: string) => async (pdf: Input) => {
    const key = `${name} ${pdf.path}`;
    if (!measured.has(key))
      measured.set(key, await measureLibrary({ library: name, path: pdf.path }, BRIEFLY));
    return measured.get(key);
  };
  const untilSearchable = (pdf: Input) =>
    measure(
      attache,
      async () => {
        const visitor = await Visitor.arrive(attache);
        return () => visitor.timeOnce(async () => visitor.searchable(await visitor.add(pdf)));
      },
      BRIEFLY,
    );

  type Measure = (pdf: Input) => Promise<Figures>;
  const spread =
    (ours: Measure, theirs: Measure, target: number, figure: Spread['figure'] = 'medianMs') =>
    async (): Promise<Spread> => {
      const pairs = [];
      for (const pdf of longPdfs) pairs.push({ ours: await ours(pdf), theirs: await theirs(pdf) });
      return { pairs, target, figure };
    };

  const [reader, markdown, rawText] = ['Attache', 'liteparse Markdown', 'pdf-inspector'].map(library);
  return new Map([
    ['Upload until all of it is searchable', spread(untilSearchable, markdown, 2)],
    ['The reader alone, whole text', spread(reader, markdown, 2)],
    ['The reader alone, CPU time', spread(reader, markdown, 1.3, 'cpuMs')],
    ['The reader alone, against raw text', spread(reader, rawText, 2)],
    [
      'Upload to `ready`, against raw text',
      spread((pdf) => uploadToEvent(attache, pdf, BRIEFLY), rawText, 3),
    ],
  ]);
}
