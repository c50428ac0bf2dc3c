import { findQuote } from './find-quote.ts';

function quoted(text: string, quote: string): string | null {
  const range = findQuote(text, quote);
  return range && text.slice(range.start, range.end);
}

describe('findQuote', () => {
  it.each([
    ['Give three\n  Months’ notice.', "three months' NOTICE", 'three\n  Months’ notice'],
    ['the termi-\nnation fee', 'termination fee', 'termi-\nnation fee'],
    ['a long-term lease', 'long term', 'long-term'],
    ['the ﬁnal oﬀer', 'final offer', 'ﬁnal oﬀer'],
    ['Herr Mu\u0308ller, Straße 5', 'Müller, STRASSE 5', 'Mu\u0308ller, Straße 5'],
    ['pages 10–15 only', '10-15', '10–15'],
    ['Total\t$ 1,200\t−300', '| Total | $1,200 | -300 |', 'Total\t$ 1,200\t−300'],
    ['150,000 or 50,000.', '50,000', '50,000'],
    ['2019 2020 2021', '2020', '2020'],
    ['due in ~~60~~ 30 days', 'due in 30 days', 'due in ~~60~~ 30 days'],
    ['契約期間は三年とする', '期間は三年', '期間は三年'],
    ['😀 the tenant’s duty', 'the tenant', 'the tenant'],
  ])('finds in %j the quote %j', (text, quote, expected) => {
    expect(quoted(text, quote)).toBe(expected);
  });

  it.each([
    ['a cap of 150,000', '50,000'],
    ['a cap of 50,000,000', 'cap of 50,000'],
    ['a cap of 50,000', '000'],
    ['15 days', '1.5 days'],
    ['1.5 days', '15 days'],
    ['1.5 days', '5 days'],
    ['1-5 days', '15 days'],
    ['1\t5', '15'],
    ['a margin of -5%', 'margin of 5%'],
    ['a margin of -5%', '5%'],
    ['a margin of 5%', 'margin of -5%'],
    ['10² metres', '102 metres'],
    ['it is illegal', 'legal'],
    ['a non-refundable fee', 'refundable fee'],
    ['you can’t leave', 'you can'],
    ['three weeks', 'three months'],
    ['due in ~~60~~ 30 days', 'due in 60 days'],
    ['anything', ' - '],
  ])('does not find in %j the quote %j', (text, quote) => {
    expect(quoted(text, quote)).toBeNull();
  });

  it('finds every run of whole words at its own offset, however it is spaced and cased', () => {
    const text = 'Net sales rose 4.5% to $1,200 in 2021, while non-cash costs fell by -3 (see “Notes”).';
    const words = [...text.matchAll(/\S+/g)];
    words.forEach(({ index: start }, first) => {
      for (let count = 1; first + count <= words.length; count++) {
        const run = words.slice(first, first + count).map(([word]) => word);
        const quote = run.join(' \n').toUpperCase();
        expect(findQuote(text, quote, start)).toEqual({ start, end: start + run.join(' ').length });
      }
    });
  });
});
