import * as fc from 'fast-check';
import { inVisualOrder } from './visual-order.ts';

const at = (text: string, left: number, top: number, width: number, height: number) => ({
  text,
  box: { left, top, right: left + width, bottom: top + height },
});

it.each([
  [
    'labels with values beside them',
    [
      at('Rent', 0, 0, 100, 20),
      at('400', 300, 0, 100, 20),
      at('Fees', 0, 25, 100, 20),
      at('90', 300, 25, 100, 20),
    ],
  ],
  [
    'columns between two wide boxes',
    [
      at('Intro', 0, 0, 500, 20),
      at('For', 0, 40, 200, 20),
      at('Cheap', 0, 70, 200, 200),
      at('Against', 300, 40, 200, 20),
      at('Slow', 300, 70, 200, 200),
      at('Source', 0, 300, 500, 20),
    ],
  ],
  [
    'boxes on a backdrop',
    [at('', 0, 0, 720, 540), at('Left', 20, 52, 200, 100), at('Right', 300, 50, 200, 100)],
  ],
])('%s are read in order', (_what, shapes) => {
  expect(inVisualOrder(shapes.toReversed())).toEqual(shapes);
});

it('every shape comes exactly once', () => {
  const side = fc.integer({ min: -20, max: 100 });
  const shapes = fc.array(
    fc.tuple(fc.constantFrom('a', '1'), side, side, side, side).map((it) => at(...it)),
    { maxLength: 25 },
  );
  const property = fc.property(shapes, (all) => {
    expect(
      inVisualOrder(all)
        .map((shape) => all.indexOf(shape))
        .sort((a, b) => a - b),
    ).toEqual([...all.keys()]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
