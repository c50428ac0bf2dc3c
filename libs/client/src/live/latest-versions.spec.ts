import * as fc from 'fast-check';
import { LatestVersions } from './latest-versions.ts';

const LIFE = [
  { status: 'pending', messageId: null },
  { status: 'ready', messageId: null },
  { status: 'ready', messageId: 'm' },
  { status: 'ready', messageId: null },
];

test('ends with the last state of each attachment, in whatever order and however often the news comes', () => {
  const lives = fc.array(fc.record({ steps: fc.integer({ min: 1, max: 4 }), discarded: fc.boolean() }), {
    maxLength: 6,
  });
  const stories = lives.chain((files) => {
    const states = files.map(({ steps }, index) =>
      LIFE.slice(0, steps).map((state, version) => ({
        ...state,
        version,
        id: `${index}`,
        createdAt: `${index}`,
      })),
    );
    const discards = files.flatMap(({ discarded }, index) => (discarded ? `${index}` : []));
    const news = [...states.flat(), ...states.flat(), ...discards];
    const last = states.map((life) => life.at(-1));
    return fc.record({
      news: fc.shuffledSubarray(news, { minLength: news.length }),
      unsent: fc.constant(last.filter(({ id, messageId }) => !messageId && !discards.includes(id))),
    });
  });

  fc.assert(
    fc.property(stories, ({ news, unsent }) => {
      const ledger = new LatestVersions();
      for (const item of news) {
        if (typeof item === 'string') ledger.discard(item);
        else ledger.accept(item as any);
      }
      expect(ledger.unsent).toEqual(unsent);
    }),
    { seed: 6 },
  );
});
