import {
  buildPrompt,
  pdfFile,
  pictureFile,
  promptFile,
  sheetFile,
  textFile,
  textOf,
} from '../../../test/fixtures/prompt.ts';
import { describeFile, describeFiles, renderStretch } from './index.ts';
import { fence } from './labels.ts';

const send = (files, setup = {}) => buildPrompt([{ text: 'Look', files }], setup);
const within = (historyChars: number) => ({ limits: { historyChars } });
const scan = (id: string, pages: number, fields = {}) => pdfFile(id, Array(pages).fill(null), fields);
const later = (files, setup = {}) =>
  buildPrompt([{ files }, { role: 'assistant', text: 'Seen' }, { text: 'And now?' }], setup);

describe('a cut', () => {
  const page = 'one line\n'.repeat(9) + 'the last!'; // 100 characters with its label

  test.each([
    ['inside a page', [page, page, page, page], {}, 150, 'the rest of page 2 and pages 3-4', '"offset":145'],
    ['between pages', [page, page, page], {}, 200, 'page 3', '"offset":200'],
    ['after an unread page', [null, page, page], {}, 150, 'the rest of page 3', '"page":3,"skip":45'],
    ['between pages after an unread one', [null, page, page], {}, 100, 'page 3', '"page":3'],
    ['before an unread page', [page, page, null], {}, 150, 'the rest of page 2 and page 3', '"offset":145'],
    [
      'after a page read by OCR',
      [page, page],
      { pixelPages: [1], transcribedPages: [1] },
      100,
      'page 2',
      '"offset":100',
    ],
  ])('%s names the pages and the call', (_, pages, fields, mostChars, missing, position) => {
    expect(send([pdfFile('r1', pages, fields)], within(mostChars)).text).toContain(
      `[Cut: this text lacks ${missing}. To read on: resource_read {"resource_id":"r1",${position}}]`,
    );
  });

  test('made when the file was read is announced too', () => {
    const excerpt = { unit: 'lines', sections: [{ page: null, text: 'start\n', complete: false }] };
    const { text, report } = send([promptFile('r1', { excerpt: { ...excerpt, hasMoreSections: false } })]);
    expect(text).toContain('not shown. To read on: resource_read {"resource_id":"r1","offset":6}]');
    expect(report).toEqual([
      {
        resourceId: 'r1',
        sentAs: 'text',
        chars: 6,
        truncated: true,
        pagesNotShown: [],
        pages: [],
        pagesShown: [],
        warnings: [],
      },
    ]);
  });

  test('of a workbook names the rows and the call of each sheet, and its tables', () => {
    const sheets = [1, 500, 500].map((rows, index) => ({ name: `S${index}`, columns: ['id', 'note'], rows }));
    const { text } = send([sheetFile('r1', sheets)], within(1000));
    expect(text).toContain('table "S0" ("id", "note") table "S1" ("id", "note") table "S2" ("id", "note")]');
    expect(text).toMatch(/sheet 2 has more rows than the 34 shown.*"r1","offset":516\}/);
    expect(text).toMatch(/sheet 3 has more rows than the 34 shown.*"r1","page":3,"skip":482\}/);
  });

  test('that leaves out whole sheets says from where', () => {
    const sheets = [0, 0, 50].map((rows) => ({ name: 'S0', columns: [], rows }));
    expect(send([sheetFile('r1', sheets)], within(60)).text).toMatch(
      /sheets from number 3 on.*"offset":40\}/,
    );
  });
});

test('a wide sheet does not crowd out the columns of the next', () => {
  const wide = { name: 'Wide', columns: Array(5000).fill('column'), rows: 99 };
  const { text } = send([sheetFile('r1', [wide, { name: 'Slim', columns: ['id'], rows: 1 }])]);
  expect(text).toContain('"column", …) table "Slim" ("id")]');
});

describe('pixels', () => {
  test('go in their own turn, and later a line names the picture', () => {
    const photo = pictureFile('r1');
    expect(send([photo]).messages[0].parts.map(({ type }) => type)).toEqual([
      'text',
      'text',
      'picture',
      'text',
    ]);
    expect(send([photo]).report[0]).toMatchObject({ sentAs: 'pixels', pagesNotShown: [] });
    expect(later([photo]).plan.pictures).toEqual([]);
    expect(later([photo]).texts[0]).toBe(
      `${describeFile(photo)}\n[Not shown in this turn: this picture. To see it: resource_view {"resource_id":"r1"}]\n`,
    );
  });

  test('are shared fairly, within the pages of one file', () => {
    const files = [scan('a', 12), scan('b', 12), pictureFile('c')];
    const notShown = (setup) => send(files, setup).report.map(({ pagesNotShown }) => pagesNotShown[0]);
    expect(notShown({})).toEqual([9, 9, undefined]);
    expect(notShown({ limits: { maxPictures: 6 } })).toEqual([4, 3, undefined]);
    expect(send(files).text).toMatch(
      /limit on pictures.*pages 9-12.*resource_view \{"resource_id":"a","page":9\}/,
    );
  });

  test('are weighed in base64, and a small one still goes after one that does not fit', () => {
    const files = [600_000, 300_000, 3].map((pictureBytes, index) =>
      pictureFile(`r${index}`, { pictureBytes }),
    );
    const { report, pictures } = send(files, { limits: { maxRequestMb: 1 } });
    expect(report.map(({ sentAs }) => sentAs)).toEqual(['pixels', 'descriptor', 'pixels']);
    expect(pictures).toEqual({ count: 2, encodedBytes: 800_004 });
  });

  test("a TIFF's pages are shown, and an animation's further frames are named", () => {
    const files = ['tiff', 'gif'].map((type) => pictureFile(type, { mimeType: `image/${type}`, frames: 3 }));
    const { text, report, pictures } = send(files);
    expect(pictures.count).toBe(4);
    expect(report.map(({ pagesNotShown }) => pagesNotShown)).toEqual([[], [2, 3]]);
    expect(text).toContain('[Not shown: frames 2-3.]');
  });

  test("a long screenshot's tiles are its pages, and an SVG's picture is an extra", () => {
    const tiled = send([pictureFile('r1', { frames: 9, pixelPages: [1, 2, 3, 4, 5, 6, 7, 8, 9] })]);
    expect(tiled.report[0]).toMatchObject({ pagesShown: [1, 2, 3, 4, 5, 6, 7, 8], pagesNotShown: [9] });
    expect(tiled.text).toContain('parts of one long picture');
    const { excerpt } = textFile('', '<svg/>');
    const svg = [pictureFile('r1', { mimeType: 'image/svg+xml', excerpt, pixels: false })];
    expect(send(svg)).toMatchObject({ figures: 1, report: [{ sentAs: 'text', pagesShown: [1] }] });
    expect(send(svg, { model: { sees: false } }).report[0].pagesNotShown).toEqual([]);
  });

  test('of a PDF with text go as pictures, or are named as unread', () => {
    const mixed = [pdfFile('r1', ['text', null, 'text'])];
    expect(send(mixed).plan.pictures).toMatchObject([{ address: { page: 2 } }]);
    const blind = send(mixed, { model: { sees: false } });
    expect(blind.report[0]).toMatchObject({ sentAs: 'text', pagesNotShown: [2] });
    expect(blind.text).toMatch(
      /page 2 \(no text layer, so unread\).*resource_read \{"resource_id":"r1","page":2\}/,
    );
  });

  test('of a scan that was not looked at to its end are named to its last page', () => {
    const { report } = send([scan('r1', 8, { pages: 10, truncated: true })]);
    expect(report[0].pagesNotShown).toEqual([9, 10]);
  });

  test('of a described picture stay at home', () => {
    const { excerpt } = textFile('', 'A red door');
    const { report, pictures } = send([pictureFile('r1', { excerpt, pixels: false, transcribedPages: [1] })]);
    expect([report[0].sentAs, report[0].pagesNotShown, pictures.count]).toEqual(['text', [], 0]);
  });

  test.each([{ pictureBytes: null }, { rehydratable: false }])(
    'that are gone (%j) are said to be',
    (fields) => {
      const { text, report } = send([pictureFile('r1', fields)]);
      expect(text).toContain('stored bytes are missing or altered: this picture.]');
      expect(report[0]).toMatchObject({ sentAs: 'descriptor', pagesNotShown: [1] });
    },
  );
});

test('an empty file and a link say what they are', () => {
  const link = promptFile('r2', { kind: 'link', uri: 'https://example.com/a', rehydratable: false });
  const { text } = send([promptFile('r1'), link]);
  expect(text).toContain('[This file holds no text.]');
  expect(text).toMatch(/uri="https:\/\/example.com\/a"\/>\n\[Only a link/);
  expect(describeFiles([link, link])).toBe(`${describeFile(link)}\n${describeFile(link)}`);
});

test('warnings reach the model and the report, and cannot end their note', () => {
  const warnings = [
    { code: 'hidden_content', detail: 'The column "Cost" is hidden.' },
    { code: 'not_read', detail: 'a]\n<b>' },
  ];
  const files = [textFile('r1', 'words', { warnings })];
  for (const { text, report } of [send(files), later(files, { model: { replay: 'descriptor' } })]) {
    expect(text).toContain('[Warning: The column "Cost" is hidden.]\n');
    expect(text).toContain('[Warning: a\\u005d\\u000a\\u003cb\\u003e]\n');
    expect(report[0].warnings).toEqual(warnings);
  }
});

test('a removed file is said to be removed, and nothing of it is named or loaded', () => {
  const { text, plan, report } = send([pdfFile('r1', ['secret', null], { removed: true })]);
  expect(text).toMatch(/^<file resource_id="r1"\/>\n\[The user removed this file[^\n]*\]\nLook$/);
  expect([plan.excerpts, plan.pictures]).toEqual([[], []]);
  expect(report).toMatchObject([{ sentAs: 'descriptor', chars: 0, truncated: false, pagesNotShown: [] }]);
});

test('replay by descriptor sends and loads no past text', () => {
  const files = [textFile('r1', 'the content')];
  const setup = { model: { replay: 'descriptor' } };
  expect(send(files, setup).text).toContain('the content');
  expect(later(files, setup).text).not.toContain('the content');
  expect(later(files, setup).plan.excerpts).toEqual([]);
});

test('notices and blank messages are not replayed, nor an answer that they leave first', () => {
  const { texts } = buildPrompt([
    { text: ' ' },
    { role: 'assistant', text: 'Yes?' },
    { text: 'One' },
    { role: 'notice', text: 'Failed' },
    { role: 'assistant' },
    { text: 'Two' },
  ]);
  expect(texts).toEqual(['One', 'Two']);
});

test('a file that is named again is shown again, loaded once and reported once', () => {
  const files = [pictureFile('r1'), textFile('r2', 'words')];
  const { report, plan, pictures } = buildPrompt([{ files }, { files }]);
  expect(report.map(({ sentAs }) => sentAs)).toEqual(['pixels', 'text']);
  expect([plan.excerpts.length, pictures.count]).toEqual([1, 1]);
});

test("the instructions start with the model's own, and offer viewing only to a model that sees", () => {
  expect(send([], { model: { instructions: 'Be brief.' } }).instructions).toMatch(
    /^Be brief\.\n\n.*resource_view/,
  );
  expect(send([], { model: { sees: false } }).instructions).not.toContain('resource_view');
});

test('a stretch of text is fenced, and says how to go on or that it is the end', () => {
  const stretch = (next) => textOf(renderStretch(promptFile('r1'), 'more', next));
  expect(stretch({ offset: 4 })).toContain(
    `${fence('more')}[To read on: resource_read {"resource_id":"r1","offset":4}]`,
  );
  expect(stretch(null)).toContain('[The file ends here.]');
});
