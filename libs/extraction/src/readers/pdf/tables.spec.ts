import { PDFDocument, rgb, StandardFonts } from 'pdf-lib';
import {
  type Canvas,
  column,
  drawnPdf,
  PAGE,
  type Placed,
  placedPdf,
  table,
} from '../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf, readingOf } from '../../../../../test/fixtures/pdf.ts';

type Stroke = [left: number, top: number, right: number, bottom: number];

const across = (left: number, right: number, tops: number[]) =>
  tops.map((top): Stroke => [left, top, right, top]);
const down = (top: number, bottom: number, lefts: number[]) =>
  lefts.map((left): Stroke => [left, top, left, bottom]);

function stroke({ page }: Canvas, strokes: Stroke[]): void {
  for (const [left, top, right, bottom] of strokes)
    page.drawLine({
      start: { x: left, y: PAGE.height - top },
      end: { x: right, y: PAGE.height - bottom },
      thickness: 0.5,
    });
}

function ruledLines(texts: Placed[], strokes: Stroke[]): Promise<string[]> {
  return linesOf(
    drawnPdf((canvas) => {
      stroke(canvas, strokes);
      canvas.write(...texts);
    }),
  );
}

/** Line by line, so that the order of drawing does not show where a cell ends. */
const lineByLine = (texts: Placed[]) => texts.toSorted((a, b) => a[2] - b[2] || a[1] - b[1]);

describe('a table with a border around each cell', () => {
  it('keeps wrapped and justified cells whole, and an empty one in its place', async () => {
    const texts: Placed[] = [
      ...table([['', 'Duty', 'Crew']], [55, 155, 305], 112),
      ['Dawn', 55, 132],
      ['Check', 155, 132],
      ['Every', 260, 132],
      ['Two', 305, 132],
      ['Watch', 55, 144],
      ['Mooring', 155, 144],
      ['Hands', 305, 144],
      ...table([['Noon', 'Sweep', '']], [55, 155, 305], 164),
    ];
    const borders = [...across(50, 400, [100, 120, 152, 172]), ...down(100, 172, [50, 150, 300, 400])];
    expect(await ruledLines(texts, borders)).toEqual([
      '\tDuty\tCrew',
      'Dawn Watch\tCheck Every Mooring\tTwo Hands',
      'Noon\tSweep\t',
    ]);
  });

  it('has a merged cell in each of its rows, and marks a repeated amount', async () => {
    const texts: Placed[] = [
      ...table([['Region', 'Shop', 'Rent']], [55, 155, 305], 112),
      ['North', 55, 143],
      ['Leith', 155, 133],
      ['Wick', 155, 153],
      ['400.00', 305, 143],
      ...table([['South', 'Dover', '250.00']], [55, 155, 305], 173),
    ];
    const borders = [
      ...across(50, 400, [100, 120, 160, 180]),
      ...across(150, 300, [140]),
      ...down(100, 180, [50, 150, 300, 400]),
    ];
    expect(await ruledLines(texts, borders)).toEqual([
      'Region\tShop\tRent',
      'North\tLeith\t400.00',
      'North\tWick\t400.00 [merged]',
      'South\tDover\t250.00',
    ]);
  });

  it('keeps the rows beside a merged cell apart under a header without borders', async () => {
    const rows = [
      ['Level', 'Fault', 'Answer'],
      ['Gold', 'Outage', 'Same day'],
      ['Silver', 'Slowness'],
      ['Bronze', 'Question', 'Next week'],
    ];
    const borders = [
      ...across(50, 400, [116, 148, 164]),
      ...across(50, 250, [132]),
      ...down(116, 164, [50, 150, 250, 400]),
    ];
    const lines = await ruledLines(table(rows, [55, 155, 255], 112), borders);
    expect(lines.map((line) => line.split('\t').slice(0, 2))).toEqual(rows.map((row) => row.slice(0, 2)));
  });

  it('is read apart from the one beside it', async () => {
    const grid = (left: number) => [
      ...across(left, left + 200, [100, 116, 132]),
      ...down(100, 132, [left, left + 100, left + 200]),
    ];
    const texts = table(
      [
        ['Ship', 'Berth', 'Tide', 'Hour'],
        ['Marigold', '4', 'High', '6'],
      ],
      [55, 155, 325, 425],
      112,
    );
    expect(await ruledLines(texts, [...grid(50), ...grid(320)])).toEqual([
      'Ship\tBerth',
      'Marigold\t4',
      'Tide\tHour',
      'High\t6',
    ]);
  });

  it('leaves the title inside its frame as text', async () => {
    const texts: Placed[] = [
      ['Berths', 120, 96],
      ...table(
        [
          ['Ship', 'Berth'],
          ['Marigold', '4'],
        ],
        [55, 155],
        112,
      ),
    ];
    const borders = [
      ...across(50, 250, [84, 100, 116, 132]),
      ...down(84, 132, [50, 250]),
      ...down(100, 132, [150]),
    ];
    expect(await ruledLines(texts, borders)).toEqual(['Berths', 'Ship\tBerth', 'Marigold\t4']);
  });
});

describe('a table with few borders or none', () => {
  const ROWS = [
    ['Item', 'Count', 'Price'],
    ['Bolts', '12', '4.50'],
    ['Rope', '', '19.00'],
    ['Lamps', '3', '75.00'],
  ];

  it('keeps its rows apart if it is only ruled into columns', async () => {
    const borders = [...across(50, 350, [100, 116, 166]), ...down(100, 166, [50, 150, 250, 350])];
    expect(await ruledLines(table(ROWS, [55, 155, 255], 112), borders)).toEqual(
      ROWS.map((row) => row.join('\t')),
    );
  });

  it('repeats a heading over the columns that it is underlined across, and keeps a section in the table', async () => {
    const rows = [
      ['Port', '2023', '2024', '2023', '2024'],
      ['North'],
      ['Leith', '5', '6', '7', '8'],
      ['Wick', '1', '2', '3', '4'],
    ];
    const texts: Placed[] = [
      ['Ships', 180, 100],
      ['Boats', 320, 100],
      ...table(rows, [50, 150, 220, 290, 360], 116),
    ];
    expect(await ruledLines(texts, [...across(148, 245, [104]), ...across(288, 385, [104])])).toEqual([
      '\tShips\tShips\tBoats\tBoats',
      'Port\t2023\t2024\t2023\t2024',
      'North\t\t\t\t',
      'Leith\t5\t6\t7\t8',
      'Wick\t1\t2\t3\t4',
    ]);
  });

  it('has its rows where the shading changes', async () => {
    const texts: Placed[] = [
      ...column(['Item', 'Steel Bolts', 'Box Of Fifty', 'Mooring Rope', 'Lamp Post', 'Cast Iron'], 55, 100),
      ['Price', 255, 100],
      ['4.50', 255, 124],
      ['19.00', 255, 136],
      ['75.00', 255, 148],
    ];
    const pdf = drawnPdf(({ page, write }) => {
      for (const top of [103, 139])
        page.drawRectangle({
          x: 50,
          y: PAGE.height - top - 24,
          width: 250,
          height: 24,
          color: rgb(0.9, 0.9, 0.9),
        });
      write(...lineByLine(texts));
    });
    expect(await linesOf(pdf)).toEqual([
      'Item\tPrice',
      'Steel Bolts Box Of Fifty\t4.50',
      'Mooring Rope\t19.00',
      'Lamp Post Cast Iron\t75.00',
    ]);
  });

  it('joins an entry whose date is on its first line and whose amount is on its last', async () => {
    const rows = [
      ['Date', 'Details', 'Amount'],
      ['02 May', 'CARD PAYMENT', ''],
      ['', 'ALDER FREIGHT', '42.00'],
      ['', 'DIRECT DEBIT', ''],
      ['', 'CEDAR ENERGY', '18.50'],
      ['05 May', 'TRANSFER', ''],
      ['', 'BIRCH AND SONS', '7.25'],
    ];
    expect(await linesOf(placedPdf(table(rows, [50, 150, 350], 100)))).toEqual([
      'Date\tDetails\tAmount',
      '02 May\tCARD PAYMENT ALDER FREIGHT\t42.00',
      '\tDIRECT DEBIT CEDAR ENERGY\t18.50',
      '05 May\tTRANSFER BIRCH AND SONS\t7.25',
    ]);
  });

  it('parts two columns that only their headings show, and mends a date that its column breaks', async () => {
    const entry = (top: number, number: string): Placed[] => [
      [`02/05/20 ${number}`, 50, top],
      ['24', 50, top + 12],
      ['Rent', 150, top],
      ['420.00', 300, top],
    ];
    const header = table([['Date', 'No', 'Details', 'Amount']], [50, 95, 150, 300], 100);
    expect(await linesOf(placedPdf([...header, ...entry(116, '1001'), ...entry(144, '1002')]))).toEqual([
      'Date\tNo\tDetails\tAmount',
      '02/05/2024\t1001\tRent\t420.00',
      '02/05/2024\t1002\tRent\t420.00',
    ]);
  });

  it('joins a currency sign to its amount, and loses leader dots', async () => {
    const rows = [
      ['Sales..........', '$', '1,200', '$', '900'],
      ['Costs..........', '', '700', '', '650'],
    ];
    expect(await linesOf(placedPdf(table(rows, [50, 200, 240, 268, 320], 100)))).toEqual([
      'Sales\t$1,200\t$900',
      'Costs\t700\t650',
    ]);
  });
});

describe('a table that runs on', () => {
  const LEFTS = [50, 130, 300, 380, 460];
  const FIRST = [
    ['Date', 'Details', 'Paid out', 'Paid in', 'Balance'],
    ['02 May', 'Rent', '420.00', '', '580.00'],
    ['05 May', 'Refund', '', '20.00', '600.00'],
  ];
  const receipt = ['12 May', 'Transfer', '', '250.00', '850.00'];
  const payment = ['14 May', 'Bank fee', '12.00', '', '838.00'];

  async function pagesOf(...pages: string[][][]): Promise<string[]> {
    const document = await PDFDocument.create();
    const font = await document.embedFont(StandardFonts.Helvetica);
    for (const rows of pages) {
      const page = document.addPage([PAGE.width, PAGE.height]);
      for (const [text, x, top] of table(rows, LEFTS, 100))
        page.drawText(text, { x, y: PAGE.height - top, size: 10, font });
    }
    return (await readingOf(await document.save())).text.split('\n').filter((line) => line.includes('\t'));
  }

  it.each([
    ['several rows', [[receipt, receipt, receipt]]],
    ['a single row', [[receipt]]],
    [
      'another empty column on each page',
      [
        [receipt, receipt],
        [payment, payment],
        [receipt, receipt],
      ],
    ],
    ['only its total', [[['', 'Total', '', '20.00', '']]]],
  ])('without its header keeps its empty columns, with %s', async (_what, later) => {
    expect(await pagesOf(FIRST, ...later)).toEqual([FIRST, ...later].flat().map((row) => row.join('\t')));
  });

  it('lends no columns to a table that has a header of its own', async () => {
    const other = [
      ['Day', 'Ship', '', 'Dues', ''],
      ['12 May', 'Marigold', '', '8.00', ''],
      ['13 May', 'Tern', '', '9.00', ''],
    ];
    expect((await pagesOf(FIRST, other)).slice(3)).toEqual(
      other.map((row) => row.filter(Boolean).join('\t')),
    );
  });
});

describe('no table is made of', () => {
  it.each([
    [
      'a list',
      [
        ['1.', 'Check the mooring'],
        ['2.', 'Light the lamps'],
        ['(a)', 'At dusk'],
      ],
    ],
    [
      'captions and notes',
      [
        ['Table 4.', 'Ships by port'],
        ['Source:', 'The harbour master'],
      ],
    ],
  ])('%s', async (_what, rows) => {
    expect(await linesOf(placedPdf(table(rows, [50, 110], 100)))).toEqual(rows.map((row) => row.join(' ')));
  });

  it('the scales of two charts', async () => {
    const ticks = ['400', '300', '200', '100', '0'];
    const texts = table(
      ticks.map((tick) => [tick, tick]),
      [50, 300],
      100,
    );
    expect((await linesOf(placedPdf(texts))).join('\n')).not.toContain('\t');
  });

  it('justified prose', async () => {
    const texts: Placed[] = [
      ['The harbour committee', 50, 100],
      ['met in the spring to go over the', 165, 100],
      ['plan for the northern pier, which the', 50, 112],
      ['winter storms had', 222, 112],
      ['left in a', 50, 124],
      ['poor state, and it agreed that the work should', 100, 124],
    ];
    expect((await linesOf(placedPdf(texts))).join('\n')).not.toContain('\t');
  });
});
