import * as fc from 'fast-check';
import { cutText, excerptText, fitExcerpt, isTruncated, shareEvenly } from './index.ts';

const seeded = { seed: 11, numRuns: 300 };
const text = fc.string({ unit: fc.constantFrom('a', 'word ', '\n', '😀'), minLength: 1, size: 'large' });
const excerpts = fc.record({
  unit: fc.constantFrom('lines', 'rows'),
  sections: fc
    .array(text, { maxLength: 6 })
    .map((texts) => texts.map((body, index) => ({ page: index + 1, text: body, complete: true }))),
  hasMoreSections: fc.constant(false),
});

test('a fitted excerpt stays in its budget, keeps the start of each section, and owns up to any cut', () => {
  const property = fc.property(excerpts, fc.nat(3000), (whole, mostChars) => {
    const fitted = fitExcerpt(whole, mostChars);
    expect(excerptText(fitted).length).toBeLessThanOrEqual(mostChars);
    expect(excerptText(fitted).isWellFormed()).toBe(true);
    expect(isTruncated(fitted)).toBe(excerptText(whole).length > mostChars);
    for (const section of fitted.sections) {
      expect(whole.sections[section.page - 1].text.startsWith(section.text)).toBe(true);
    }
  });
  fc.assert(property, seeded);
});

test('shares use all the budget while anything is cut, and the cut ones get the most', () => {
  const property = fc.property(fc.array(fc.nat(500)), fc.nat(2000), (sizes, mostChars) => {
    const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
    const shares = shareEvenly(sizes, mostChars);
    expect(sum(shares)).toBe(Math.min(mostChars, sum(sizes)));
    for (const share of shares.filter((given, index) => given < sizes[index])) {
      expect(share).toBeGreaterThanOrEqual(Math.max(...shares) - 1);
    }
  });
  fc.assert(property, seeded);
});

test('a row is not cut at a line break inside its quotes', () => {
  expect(cutText('5" disks\na,b\n"one\ntwo",c\n', 20, 'rows')).toBe('5" disks\na,b\n');
});

test('a file that is one long line still fills its budget', () => {
  expect(cutText('x'.repeat(100), 40, 'lines')).toHaveLength(40);
});
