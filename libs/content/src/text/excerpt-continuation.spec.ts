import * as fc from 'fast-check';
import { ExcerptContinuation } from './excerpt-continuation.ts';

function continued(sections, chunks, unit = 'lines') {
  const continuation = new ExcerptContinuation({ unit, sections, hasMoreSections: true });
  return [...chunks.flatMap((chunk) => continuation.after([chunk])), ...continuation.flush()];
}

it('skips no line and repeats none, whatever marks the new reader adds and wherever the excerpt ended', () => {
  const line = fc.record({
    mark: fc.constantFrom('', '', '~~', '[Picture 1]\n', '7.01 '),
    words: fc.nat(12),
  });
  fc.assert(
    fc.property(fc.array(line, { minLength: 2, maxLength: 900, size: 'max' }), fc.nat(), (lines, cut) => {
      const plain = lines.map(
        ({ words }, index) => `Clause ${index} says ${'the same '.repeat(words)}and no more.`,
      );
      const marked = lines.map(({ mark }, index) => `${mark}${plain[index]}${mark === '~~' ? mark : ''}\n`);
      const shown = 1 + (cut % (lines.length - 1));
      const old = plain.slice(0, shown).join('\n') + '\n';
      const chunks = marked
        .join('')
        .match(/[^]{1,5000}/g)
        .map((text) => ({ page: null, text }));
      const rest = continued([{ page: null, text: old, complete: false }], chunks);
      expect(rest.map(({ text }) => text).join('')).toBe(marked.slice(shown).join(''));
    }),
    { seed: 13, numRuns: 60 },
  );
});

it('keeps whole old pages, finishes the cut one, and takes later pages as they come', () => {
  const sections = [
    { page: 1, text: '[Page 1]\ndue in 6030 days\n', complete: true },
    { page: 3, text: '[Page 3]\nfirst line\n', complete: false },
  ];
  const chunks = [
    { page: 1, text: '[Page 1]\ndue in ~~60~~ 30 days\n' },
    { page: 2, text: '[Page 2]\n[Picture 1]\n' },
    { page: 3, text: '[Page 3]\n[Picture 2]\nfirst line\nsecond line\n' },
    { page: 4, text: '[Page 4]\nlast\n' },
  ];
  expect(continued(sections, chunks)).toEqual([{ page: 3, text: 'second line\n' }, chunks[3]]);
});

it('finishes each cut sheet, also where the last old row is now written differently', () => {
  const sections = [
    { page: 1, text: '[Sheet: A]\nitem,note\nbolt,m4\nnut,45366 1/2\n', complete: false },
    { page: 2, text: '[Sheet: B]\nname\nash\n', complete: false },
  ];
  const chunks = [
    { page: 1, text: '[Sheet: A]\nitem,note\nbolt,m4\nnut,2024-03-15\nwasher,flat\n' },
    { page: 2, text: '[Sheet: B]\nname\nash\nelm\n' },
  ];
  expect(continued(sections, chunks, 'rows')).toEqual([
    { page: 1, text: 'washer,flat\n' },
    { page: 2, text: 'elm\n' },
  ]);
});
