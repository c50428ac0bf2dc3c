import * as fc from 'fast-check';
import { degrees, StandardFonts } from 'pdf-lib';
import {
  column,
  drawnPdf,
  type Placed,
  placedPdf,
  rawPdf,
  table,
} from '../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf, readingOf, textPdf } from '../../../../../test/fixtures/pdf.ts';

const LEFT = [
  'The harbour committee met in the spring to go',
  'over the plan for the northern pier, which the',
  'winter storms had left in a poor state, and it',
  'agreed that the work should begin as soon as',
  'the weather and the tides would allow it to.',
];
const RIGHT = [
  'Several members then asked if the same budget',
  'could also pay for new lamps along the whole',
  'of the promenade, and the treasurer promised',
  'to bring the figures to the next meeting of',
  'the committee, which will be held in autumn.',
];
const ROWS = [
  ['Item', 'Count', 'Price', 'Total'],
  ['Steel bolts', '12', '4.50', '54.00'],
  ['Rope', '', '19.00', '19.00'],
  ['Lamp posts', '3', '1,200.00', '3,600.00'],
];
const LEFTS = [50, 220, 340, 460];
const TABBED = ROWS.map((row) => row.join('\t'));

const lineByLine = (texts: Placed[]) => texts.toSorted((a, b) => a[2] - b[2] || a[1] - b[1]);
const columnByColumn = (texts: Placed[]) => texts.toSorted((a, b) => a[1] - b[1] || a[2] - b[2]);

describe('columns of prose', () => {
  const columns = [...column(LEFT, 50, 100), ...column(RIGHT, 310, 100)];

  it.each([
    ['one after the other', columns],
    ['line by line across the page', lineByLine(columns)],
    ['the right one first', [...column(RIGHT, 310, 100), ...column(LEFT, 50, 100)]],
  ])('are read in turn when drawn %s', async (_order, texts) => {
    expect(await linesOf(placedPdf(texts))).toEqual([...LEFT, ...RIGHT]);
  });

  it('are told from a table on the same page', async () => {
    const title: Placed = ['Minutes of the spring meeting of the harbour committee', 100, 60, 16];
    const below = [...column(RIGHT, 50, 320), ...column(LEFT, 310, 320)];
    expect(await linesOf(placedPdf([title, ...columns, ...table(ROWS, LEFTS, 200), ...below]))).toEqual([
      title[0],
      ...LEFT,
      ...RIGHT,
      ...TABBED,
      ...RIGHT,
      ...LEFT,
    ]);
  });

  it('are told from a table below them when the page is drawn column by column', async () => {
    const texts = columnByColumn(table(ROWS, LEFTS, 200));
    const drawn = [
      ...column(LEFT, 50, 100),
      ...texts.filter(([, x]) => x < 300),
      ...column(RIGHT, 310, 100),
      ...texts.filter(([, x]) => x > 300),
    ];
    expect(await linesOf(placedPdf(drawn))).toEqual([...LEFT, ...RIGHT, ...TABBED]);
  });

  it('keep a table that stands in one of them', async () => {
    const texts = [
      ...column(LEFT, 50, 100),
      ...table(ROWS, [50, 120, 170, 220], 180),
      ...column([...RIGHT, ...RIGHT, ...RIGHT], 310, 100),
    ];
    expect(await linesOf(placedPdf(texts))).toEqual([...LEFT, ...TABBED, ...RIGHT, ...RIGHT, ...RIGHT]);
  });

  it('start with their large initial, whenever that was drawn', async () => {
    const [first, ...rest] = LEFT;
    const texts: Placed[] = [
      ['T', 50, 112, 28],
      ['Minutes', 50, 60],
      ...column([first.slice(1), rest[0]], 68, 100),
      ...column(rest.slice(1), 50, 124),
    ];
    expect(await linesOf(placedPdf(texts))).toEqual(['Minutes', ...LEFT]);
  });
});

describe('a table', () => {
  it.each([
    ['row by row', lineByLine],
    ['column by column', columnByColumn],
    ['backwards', (texts: Placed[]) => texts.toReversed()],
  ])('keeps its rows and empty cells when drawn %s', async (_order, arrange) => {
    expect(await linesOf(placedPdf(arrange(table(ROWS, LEFTS, 100))))).toEqual(TABBED);
  });

  it('keeps the rows of any grid of names and numbers, in any order of drawing', async () => {
    const grids = fc
      .integer({ min: 1, max: 6 })
      .chain((width) =>
        fc.array(
          fc.tuple(
            fc.constantFrom('Pier', 'North quay', 'Dry dock two'),
            ...Array.from({ length: width }, () => fc.nat(999_999).map((n) => n.toLocaleString('en'))),
          ),
          { minLength: 2, maxLength: 20 },
        ),
      );
    await fc.assert(
      fc.asyncProperty(grids, fc.constantFrom(lineByLine, columnByColumn), async (rows, arrange) => {
        const texts = arrange(table(rows, [40, 140, 210, 280, 350, 420, 490], 100));
        expect(await linesOf(placedPdf(texts))).toEqual(rows.map((row) => row.join('\t')));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('has a row on one line though a cell wraps', async () => {
    const texts: Placed[] = [
      ...table([['Code', 'What', 'Total']], [50, 120, 340], 100),
      ['A-100', 50, 120],
      ...column(['Steel bolts for the pier, packed', 'in boxes of fifty'], 120, 120),
      ['54.00', 340, 120],
      ...table([['B-200', 'Rope', '19.00']], [50, 120, 340], 152),
    ];
    expect(await linesOf(placedPdf(texts))).toEqual([
      'Code\tWhat\tTotal',
      'A-100\tSteel bolts for the pier, packed in boxes of fifty\t54.00',
      'B-200\tRope\t19.00',
    ]);
  });

  it('is not made of a page number and the text that is drawn after it', async () => {
    const texts: Placed[] = [
      ['7', 20, 780],
      ...column(LEFT, 50, 100),
      ...column(RIGHT, 50, 300),
      ['Minutes', 50, 780],
    ];
    expect(await linesOf(placedPdf(texts))).toEqual([...LEFT, ...RIGHT, '7\tMinutes']);
  });

  it('parts two amounts that are only as far apart as words', async () => {
    const texts: Placed[] = [
      ['Lamp posts for the quay', 50, 100],
      ['1,200.00', 200, 100],
      ['3,600.00', 242, 100],
    ];
    expect(await linesOf(placedPdf(texts))).toEqual(['Lamp posts for the quay\t1,200.00\t3,600.00']);
  });

  it('of contents loses its leader dots', async () => {
    expect(await linesOf(placedPdf([['Tides . . . . . . . . . . . . 12', 50, 100]]))).toEqual(['Tides\t12']);
  });
});

it('keeps every word of a page with thousands of ragged lines', async () => {
  const steps = Array.from({ length: 4000 }, (_, i): Placed[] => [
    ['ab', i / 7, 10 + i / 6, 0.06],
    ['c', 595, 10 + i / 6, 0.06],
  ]);
  expect(await linesOf(placedPdf(steps.flat()))).toEqual(steps.map(() => 'ab  c'));
});

describe('turned text', () => {
  it.each([90, 180, 270])('is read on a page that is shown turned by %i degrees', async (angle) => {
    const pdf = drawnPdf(({ page, write }) => {
      write(...table(ROWS, LEFTS, 100));
      page.setRotation(degrees(angle));
    });
    expect(await linesOf(pdf)).toEqual(TABBED);
  });

  it.each(['0 1 -1 0 700 0', '-1 0 0 -1 600 800', '0 -1 1 0 -200 800'])(
    'is read when drawn through %s',
    async (matrix) => {
      const cells = table(ROWS, LEFTS, 200).map(
        ([text, x, top]) => `BT /F 10 Tf ${x} ${800 - top} Td (${text}) Tj ET`,
      );
      expect(await linesOf(rawPdf(`${matrix} cm ${cells.join('\n')}`))).toEqual(TABBED);
    },
  );

  it('does not cut into the lines that it crosses', async () => {
    const pdf = drawnPdf(({ page, write }) => {
      page.drawText('DRAFT', { x: 80, y: 630, size: 40, rotate: degrees(45) });
      write(...column(LEFT, 50, 100));
    });
    expect(await linesOf(pdf)).toEqual([...LEFT, 'DRAFT']);
  });
});

describe('a hyphen at the end of a line', () => {
  it.each([
    ['goes from a broken word', ['They met on the prome-', 'nade at noon.'], 'promenade'],
    [
      'stays in a word that the page spells with it',
      ['A long-term plan needs long-', 'term money.'],
      'long-term\nmoney',
    ],
    [
      'goes from a word that the page spells without it',
      ['The network is a net, and the net-', 'work does work.'],
      'the network',
    ],
    [
      'stays between two whole words',
      ['A floating dock has a point, a floating-', 'point one.'],
      'floating-point',
    ],
    ['stays after a usual first part', ['The gate is self-', 'closing now.'], 'self-closing'],
    ['stays before a capital', ['It was the Anglo-', 'French fleet.'], 'Anglo-\nFrench'],
  ])('%s', async (_rule, lines, expected) => {
    expect((await linesOf(placedPdf(column(lines, 50, 100)))).join('\n')).toContain(expected);
  });

  it('is judged by earlier pages too', async () => {
    const { text } = await readingOf(await textPdf(['We co-opt members.', 'They may co-\nopt more.']));
    expect(text).toContain('They may co-opt\nmore.');
  });
});

describe('leading spaces', () => {
  it('are kept in a listing', async () => {
    const texts: Placed[] = [
      ['def tide(hour):', 50, 100],
      ['if hour > 6:', 74, 112],
      ['return high', 98, 124],
    ];
    expect(await linesOf(drawnPdf(({ write }) => write(...texts), StandardFonts.Courier))).toEqual([
      'def tide(hour):',
      '    if hour > 6:',
      '        return high',
    ]);
  });

  it('are not made up for lines that only happen to be alike', async () => {
    const texts: Placed[] = [
      ['same words', 50, 100],
      ['same words', 103.9, 112],
      ['same words', 50, 124],
    ];
    expect(await linesOf(placedPdf(texts))).toEqual(['same words', 'same words', 'same words']);
  });
});
