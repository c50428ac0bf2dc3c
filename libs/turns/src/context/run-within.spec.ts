import * as fc from 'fast-check';
import { Meter } from './cost.ts';
import { runWithin } from './run-within.ts';

test('a result is within the budget or turned down, whatever its text costs', async () => {
  const meter = new Meter();
  const amount = fc.nat(30_000);
  const unit = fc.constantFrom('plain words ', '12,5;', '漢字');
  await fc.assert(
    fc.asyncProperty(amount, amount, unit, async (chars, tokens, text) => {
      const result = await runWithin({ chars, tokens, pictures: 0, pictureBytes: 0 }, meter, (mostChars) =>
        Promise.resolve({ isError: false, parts: [{ type: 'text', text: ''.padEnd(mostChars, text) }] }),
      );
      if (chars > 2000 && tokens > 1000) expect(result.isSpent).toBe(false);
      if (result.isSpent) return;
      const cost = meter.parts(result.parts);
      expect(result.budget).toMatchObject({ chars: chars - cost.chars, tokens: tokens - cost.tokens });
    }),
    { seed: 1 },
  );
});
