import { log } from '#common';
import { StreamWriter } from './stream-writer.ts';

log.level = 'silent';

const word = (delta: string) => ({ type: 'text-delta', id: 'text', delta }) as const;

test('a chunk is saved before it is shown', async () => {
  const steps: string[] = [];
  const writer = new StreamWriter(
    async (chunks: any[]) => {
      await new Promise(setImmediate);
      steps.push(...chunks.map(({ delta }) => `saved ${delta}`));
    },
    (chunk: any) => steps.push(`shown ${chunk.delta}`),
  );
  for (const delta of ['a', 'b', 'c']) writer.write(word(delta));
  await writer.close();
  expect(steps).toEqual(['saved a', 'shown a', 'saved b', 'saved c', 'shown b', 'shown c']);
});

test('chunks that could not be saved are shown, and saved with the next ones', async () => {
  const [batches, shown] = [[], []];
  const writer = new StreamWriter(
    (chunks, upTo) =>
      batches.push([chunks, upTo]) === 1 ? Promise.reject(new Error('Away')) : Promise.resolve(),
    (chunk) => shown.push(chunk),
  );
  const chunks = [word('a'), word('b')];
  for (const chunk of chunks) writer.write(chunk);
  await writer.close();
  expect(shown).toEqual(chunks);
  expect(batches.at(-1)).toEqual([chunks, 2]);
  expect(writer.saved).toBe(2);
});
