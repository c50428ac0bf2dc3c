import * as fc from 'fast-check';
import { format } from 'numfmt';
import { cellFormat } from './cell-format.ts';
import { generalText, numberText, withoutFloatNoise, withoutPadding } from './number-format.ts';

const ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)';

test.each([
  ['0.0%', 0.075, '7.5%'],
  ['"$"#,##0', 1234.25, '$1,234'],
  ['0.00', 1.005, '1.01'],
  ['00000', 501, '00501'],
  [ACCOUNTING, -1234.5, '$(1,234.50)'],
  ['#,##0.00\\ [$€-407]', 1234.5, '1,234.50 €'],
  ['General', 0.1 + 0.2, '0.3'],
  ['General', 4006381333931, '4006381333931'],
  ['[$-409]General', 4006381333931, '4006381333931'],
  ['"No. "General', 4006381333931, 'No. 4006381333931'],
  ['0.00E+00', 4006381333931, '4006381333931'],
  ['0.00E+00', 6.022e23, '6.02E+23'],
  ['0.00E+00', 1.5e12, '1.50E+12'],
  ['0.0.0"', 12.5, '12.5'],
  ['"No. "@', 'A7', 'No. A7'],
  [ACCOUNTING, 'n/a', 'n/a'],
  ['m/d/yy', 45366, '2024-03-15'],
  ['d-mmm', 59, '1900-02-28'],
  ['[$-411]ggge"年"m"月"d"日"', 45366, '2024-03-15'],
  ['yyyy-mm-ddThh:mm:ssZ', 45366.5, '2024-03-15 12:00:00'],
  ['dd.mm.yyyy hh:mm:ss,000', 45366.5, '2024-03-15 12:00:00.000'],
  ['d/m/yyyy h:mm', 45366.75, '2024-03-15 18:00'],
  ['[=0]"";dd/mm/yyyy', 0, ''],
  ['dd/mm/yyyy;;', 0, ''],
  ['dd/mm/yyyy', 4006381333931, '4006381333931'],
  ['dddd', 45366, 'Friday'],
  ['h:mm AM/PM', 0.75, '6:00 PM'],
  ['[h]:mm:ss', 1.5, '36:00:00'],
  ['[h]:mm', -0.075, '-1:48'],
  ['mm:ss', 90 / 86_400, '01:30'],
  ['0" days"', 3, '3 days'],
])('%s shows %s as "%s"', (pattern, value, text) => {
  expect(cellFormat(pattern, false)(value).text).toBe(text);
});

test('dates that count from 1904 are not four years off', () => {
  expect(cellFormat('m/d/yy', true)(43904)).toEqual({ text: '2024-03-15', value: '2024-03-15' });
  expect(cellFormat('[h]:mm', true)(1.5).text).toBe('36:00');
});

test('a time of day has a value that sorts', () => {
  expect(cellFormat('h:mm AM/PM', false)(0.75).value).toBe('18:00:00');
});

describe('the short cuts agree with numfmt', () => {
  const numbers = fc.oneof(
    fc.double({ min: -9e7, max: 9e7, noNaN: true }),
    fc.tuple(fc.integer({ min: -9e7, max: 9e7 }), fc.nat(9)).map(([units, places]) => units / 10 ** places),
    fc.tuple(fc.integer(), fc.integer({ min: 30 })).map(([above, below]) => above / below),
  );
  const options = { seed: 1, numRuns: 3000 };

  test('in General', () => {
    fc.assert(
      fc.property(numbers, (value) => generalText(value) === format('General', value + 0)),
      options,
    );
  });

  test.each([
    ...['0', '0.000', '#,##0', '0.0%', '$#,##0.00', '"1 of "0', '0.0,,"M"', '0;;', '0.00;[Red]-0.0;"nil"'],
    ...['#,##0.00_);[Red](#,##0.00)', ACCOUNTING, '[>100]0;0.00', '0"; "0', '0.00\\%', '#,##0.00 €'],
  ])('in %s', (pattern) => {
    const show = numberText(pattern);
    fc.assert(
      fc.property(
        numbers,
        (value) => show(value) === withoutPadding(format(pattern, withoutFloatNoise(value))),
      ),
      options,
    );
  });
});
