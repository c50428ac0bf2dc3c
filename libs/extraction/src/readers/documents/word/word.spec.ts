import {
  docx,
  paragraph,
  relations,
  rtf,
  run,
  wordTable,
} from '../../../../../../test/fixtures/documents.ts';
import { textOf } from '../../../../../../test/fixtures/reading.ts';

describe('numbering', () => {
  const level = (depth: number, style: string, pattern: string, more = '') =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${style}"/><w:lvlText w:val="${pattern}"/>${more}</w:lvl>`;
  const RESTARTED = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>';
  /** Lists 1 to 3 share the levels, and list 3 starts again at 5. Each item is a list and a depth. */
  async function labels(levels: string, items: [number, number][]) {
    const lists = ['', '', RESTARTED].map(
      (more, index) => `<w:num w:numId="${index + 1}"><w:abstractNumId w:val="0"/>${more}</w:num>`,
    );
    const body = items.map(([list, depth]) =>
      paragraph(
        `<w:pPr><w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr></w:pPr>`,
        '#',
      ),
    );
    const text = await textOf(
      docx(body.join(''), {
        numbering: [
          'w:numbering',
          `<w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum>${lists.join('')}`,
        ],
      }),
    );
    return text.split('#', items.length).map((label) => label.trim());
  }

  it('is in digits at a legal level, and starts again under each higher item', async () => {
    const levels = level(0, 'upperRoman', 'Article %1') + level(1, 'decimalZero', '%1.%2', '<w:isLgl/>');
    expect(
      await labels(levels, [
        [1, 0],
        [1, 1],
        [1, 0],
        [1, 1],
      ]),
    ).toEqual(['Article I', '1.01', 'Article II', '2.01']);
  });

  it('runs on at a level that never restarts', async () => {
    const levels = level(0, 'decimal', '%1.') + level(1, 'lowerLetter', '(%2)', '<w:lvlRestart w:val="0"/>');
    expect(
      await labels(levels, [
        [1, 0],
        [1, 1],
        [1, 0],
        [1, 1],
      ]),
    ).toEqual(['1.', '(a)', '2.', '(b)']);
  });

  it('is shared by lists of one definition, until one starts again', async () => {
    expect(
      await labels(level(0, 'decimal', '%1.'), [
        [1, 0],
        [2, 0],
        [3, 0],
        [3, 0],
      ]),
    ).toEqual(['1.', '2.', '5.', '6.']);
  });
});

describe('a tracked change', () => {
  it('that moves text is told at both ends', async () => {
    const moved = (end: string) => `<w:${end} w:author="Ann">${run('Pay now.')}</w:${end}>`;
    expect(
      await textOf(docx(paragraph('One. ', moved('moveFrom')) + paragraph('Two. ', moved('moveTo')))),
    ).toBe(
      'One.\n\n[Tracked change by Ann: deleted "Pay now." (moved elsewhere)]\n\n' +
        'Two. Pay now.\n\n[Tracked change by Ann: inserted "Pay now." (moved here)]\n',
    );
  });

  it('to a row is told after the table', async () => {
    const table = wordTable([
      ['Item', 'Fee'],
      ['Gone', '5'],
      ['New', '7'],
    ])
      .replace(/<w:tr>(?=<w:tc><w:p><w:r><w:t[^>]*>Gone)/, '$&<w:trPr><w:del w:author="Ann"/></w:trPr>')
      .replace(/<w:tr>(?=<w:tc><w:p><w:r><w:t[^>]*>New)/, '$&<w:trPr><w:ins w:author="Bo"/></w:trPr>');
    expect((await textOf(docx(table))).split('\n')).toEqual([
      ...['| Item | Fee |', '| --- | --- |', '| New | 7 |', ''],
      '[Tracked change by Ann: deleted "Gone", in a deleted row]',
      '[Tracked change by Ann: deleted "5", in a deleted row]',
      '[Tracked change by Bo: inserted "New", in the row "New"]',
      '[Tracked change by Bo: inserted "7", in the row "New"]',
      '',
    ]);
  });

  it('that deletes the end of a paragraph joins it to the next', async () => {
    const file = docx(paragraph('<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>', 'Rent is ') + paragraph('due.'));
    expect(await textOf(file)).toBe('Rent is due.\n');
  });
});

it.each([
  ['part.docx', docx(paragraph('Café terms'))],
  ['part.html', Buffer.from('<meta charset="windows-1252"><p>Caf\xe9 terms', 'latin1')],
  ['part.rtf', rtf("Caf\\'e9 terms")],
  ['part.txt', 'Café terms'],
  [
    'part.mht',
    'MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 terms',
  ],
])('an inserted %s is read in its place', async (name, content) => {
  const parts = {
    'word/_rels/document.xml.rels': relations([['part', 'aFChunk', `/word/${name}`]]),
    [`word/${name}`]: content,
  };
  const file = docx(`${paragraph('Before')}<w:altChunk r:id="part"/>${paragraph('After')}`, {}, parts);
  expect(await textOf(file)).toBe('Before\n\nCafé terms\n\nAfter\n');
});

it('a chart is marked, and gives its values as they are shown', async () => {
  const data = (name: string, code: string, value: string) =>
    `<c:${name}><c:numCache><c:formatCode>${code}</c:formatCode><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:numCache></c:${name}>`;
  const chart =
    '<c:chart><c:title><c:tx><a:p><a:r><a:t>Margin</a:t></a:r></a:p></c:tx></c:title>' +
    `<c:ser><c:tx><c:v>Tea</c:v></c:tx>${data('cat', 'mmm yyyy', '45366')}${data('val', '0%', '0.25')}</c:ser></c:chart>`;
  const drawing =
    '<w:r><w:drawing><wp:inline><a:graphicData><c:chart r:id="chart1"/></a:graphicData></wp:inline></w:drawing></w:r>';
  expect(await textOf(docx(paragraph(drawing), { chart1: ['c:chartSpace', chart] }))).toBe(
    '[Picture 1] (Chart: Margin)\n\n|  | Tea |\n| --- | --- |\n| Mar 2024 | 25% |\n',
  );
});

it.each([
  ["\\ansicpg1251 \\'cc\\'e8\\'f0", 'Мир'],
  ["{\\fonttbl{\\f1\\fcharset128 Mincho;}}\\f1\\'93\\'fa\\'96\\'7b", '日本'],
  ["\\uc2\\u8364\\'3f\\'3f5 \\{a\\}", '€5 {a}'],
  [
    '{\\info{\\title No}}{\\*\\unknown No}{\\field{\\*\\fldinst HYPERLINK "https://example.com/"}{\\fldrslt Yes}}',
    '[Yes](https://example.com/)',
  ],
])('the RTF %s reads as %s', async (source, text) => {
  expect(await textOf(rtf(source))).toBe(`${text}\n`);
});
