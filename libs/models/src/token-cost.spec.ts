import * as fc from 'fast-check';
import { estimateTokens } from './index.ts';

const costPerChar = (text: string, digitsPerToken?: number) =>
  estimateTokens(text, digitsPerToken) / text.length;

test('figures and CJK cost several times as much as English', () => {
  const english = costPerChar('The tenant shall give the landlord three months of notice before leaving. ');
  expect(english).toBeGreaterThan(0.18);
  expect(english).toBeLessThan(0.27);
  expect(costPerChar('1041,2024-03-17,8823.45,617,0.4417\n')).toBeGreaterThan(2.5 * english);
  expect(costPerChar('承租人应当在搬离前三个月通知出租人。')).toBeGreaterThan(3.5 * english);
});

test('a model that takes digits one by one pays for each', () => {
  expect([estimateTokens('123456789'), estimateTokens('123456789', 1)]).toEqual([3, 9]);
});

test('more text never costs less', () => {
  const text = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(text, text, (start, more) => estimateTokens(start + more) >= estimateTokens(start)),
    { seed: 1 },
  );
});
