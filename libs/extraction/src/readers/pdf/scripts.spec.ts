import iconv from 'iconv-lite';
import {
  eastAsianFont,
  placedPdf,
  rawPdf,
  unicodeFont,
  unmappedFont,
  utf16Hex,
} from '../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf } from '../../../../../test/fixtures/pdf.ts';

const show = (string: string, x = 50, y = 700, font = 'G') =>
  `BT /${font} 10 Tf ${x} ${y} Td ${string} Tj ET\n`;
const fromLeft = (glyphs: string) => linesOf(rawPdf(show(utf16Hex(glyphs)), unicodeFont(glyphs)));
const reversed = (text: string) => [...text].reverse().join('');

describe('Latin text', () => {
  it('has its ligatures spelt out', async () => {
    expect(await fromLeft('The oﬃce is ﬁne, the ﬂoor is oﬀ')).toEqual([
      'The office is fine, the floor is off',
    ]);
  });

  it('has accents that are drawn apart joined to their letters', async () => {
    const pdf = placedPdf([
      ['Muller at the Ecole', 50, 100],
      ['¨', 59.4, 100],
      ['´', 111.6, 98],
    ]);
    expect(await linesOf(pdf)).toEqual(['Müller at the École']);
  });

  it('is read once where bold is faked by drawing it twice', async () => {
    expect(
      await linesOf(
        placedPdf([
          ['High tide', 50, 100],
          ['High tide', 50.4, 100],
        ]),
      ),
    ).toEqual(['High tide']);
  });

  it('keeps an exponent out of its number, and a note mark out of its word', async () => {
    const pdf = placedPdf([
      ['10', 50, 100],
      ['6', 61.2, 96, 7],
      ['1', 50, 126, 7],
      ['Estimated', 54, 130],
    ]);
    expect(await linesOf(pdf)).toEqual(['10⁶', '1 Estimated']);
  });

  it('marks what lies off the page', async () => {
    expect(
      await linesOf(
        placedPdf([
          ['Shown', 50, 100],
          ['Cropped', 700, 100],
        ]),
      ),
    ).toEqual(['Shown\t[Hidden text left out]']);
  });
});

describe("TeX's fonts, which give no meanings", () => {
  const sentence = show('(The tide is high when the moon is full)', 50, 720, 'F');

  it.each([
    ['ABCDEF+CMSY10', '<68301c69>', '⟨′≪⟩'],
    ['CMEX10', '<12585a13>', '(∑∫)'],
    ['LinLibertineT', '(o\\036ce \\034ne)', 'office fine'],
    [undefined, '(o\\036ce \\034ne \\015oor)', 'office fine floor'],
  ])('are read by their layout: %s', async (name, string, expected) => {
    const [, line] = await linesOf(rawPdf(sentence + show(string), unmappedFont(name)));
    expect(line).toBe(expected);
  });
});

describe('East Asian text without an embedded font', () => {
  it.each([
    ['90ms-RKSJ-H', 'Japan1', 'shift_jis', '港の委員会は春に集まった'],
    ['GBK-EUC-H', 'GB1', 'gbk', '港口委员会在春天开会'],
    ['ETen-B5-H', 'CNS1', 'big5', '港口委員會在春天開會'],
    ['KSCms-UHC-H', 'Korea1', 'cp949', '항구위원회는봄에모였다'],
  ])('is read through %s', async (cmap, ordering, encoding, text) => {
    const string = `<${iconv.encode(text, encoding).toString('hex')}>`;
    expect(await linesOf(rawPdf(show(string), eastAsianFont(cmap, ordering)))).toEqual([text]);
  });
});

describe('vertical writing', () => {
  const LINES = ['委員会は春に集まり、港の', '「長期計画」を見直した。', 'コンクリートで建て直す。'];

  it('is read from right to left in a vertical font', async () => {
    const content = LINES.map((line, index) => show(utf16Hex(line), 500 - 18 * index));
    expect(await linesOf(rawPdf(content.join(''), eastAsianFont('UniJIS-UCS2-V', 'Japan1')))).toEqual(LINES);
  });

  it('is read when each glyph is placed by itself', async () => {
    const content = LINES.flatMap((line, x) =>
      [...line].map((glyph, y) => show(utf16Hex(glyph), 500 - 18 * x, 700 - 10 * y)),
    );
    expect(await linesOf(rawPdf(content.join(''), eastAsianFont('UniJIS-UCS2-H', 'Japan1')))).toEqual(LINES);
  });

  it.each([
    ['a line of two glyphs', ['東京']],
    ['short lines', ['あいうえお', '日本語']],
  ])('is read with %s', async (_case, lines) => {
    const content = lines.map((line, index) => show(utf16Hex(line), 500 - 18 * index));
    expect(await linesOf(rawPdf(content.join(''), eastAsianFont('UniJIS-UCS2-V', 'Japan1')))).toEqual(lines);
  });
});

describe('right-to-left text', () => {
  it('is given in the order of reading, with numbers and Latin words as they are', async () => {
    const glyphs = `${reversed('בנמל')} Steel Works ${reversed('עם')} 1,250.50 ${reversed('המחיר הוא')}`;
    expect(await fromLeft(glyphs)).toEqual(['המחיר הוא 1,250.50 עם Steel Works בנמל']);
  });

  it('is turned round inside a left-to-right line', async () => {
    expect(await fromLeft(`They say ${reversed('שלום עולם')} to greet you`)).toEqual([
      'They say שלום עולם to greet you',
    ]);
  });

  it('has the joined shapes of Arabic given as letters', async () => {
    expect(await fromLeft(reversed('\ufeb3\ufefc\ufee1 \ufecb\ufee0\ufef4\ufedc\ufee2'))).toEqual([
      'سلام عليكم',
    ]);
  });

  it("has a table's cells from right to left", async () => {
    const rows = [
      ['פריט', 'כמות'],
      ['חבל', '12'],
      ['מנורה', '34'],
    ];
    const content = rows.flatMap(([name, count], line) => [
      show(utf16Hex(reversed(name)), 400, 700 - 16 * line),
      show(utf16Hex(line === 0 ? reversed(count) : count), 300, 700 - 16 * line),
    ]);
    expect(await linesOf(rawPdf(content.join(''), unicodeFont(rows.flat().join(''))))).toEqual(
      rows.map((row) => row.join('\t')),
    );
  });
});

it('reads a cluster once when its mark is drawn past the next letter', async () => {
  const cluster = `/Span <</ActualText <feff${utf16Hex('ดู').slice(1)}>> BDC ${show(utf16Hex('ด'), 55)}${show(utf16Hex('ู'), 60.1)} EMC `;
  const content = show(utf16Hex('ฤ')) + cluster + show(utf16Hex('ใ'), 60) + show(utf16Hex('บ'), 65);
  const [line] = await linesOf(rawPdf(content, unicodeFont('ฤดูใบ')));
  expect(line.replace(/\s/g, '')).toBe('ฤดูใบ');
});

describe('a symbol font that records the keys that were typed', () => {
  it.each([
    ['ABCDEF+SymbolMT', '35 \uf06d \uf0b1 \uf0b3', '35 μ ± ≥'],
    ['BAAAAA+OpenSymbol', '35 a £ ü \uf0fb ×', '35 α ≤ ✓ ✗ ×'],
    ['Wingdings-Regular', '\uf0fc \uf0fe û', '✓ ☑ ✗'],
    ['SegoeUISymbol', '35 m £ ü', '35 m £ ü'],
  ])('gives the signs that %s draws', async (name, keys, signs) => {
    const font: ReturnType<typeof unicodeFont> = (context) => {
      const made = unicodeFont(keys)(context);
      const [descendant] = made.DescendantFonts as object[];
      return { ...made, BaseFont: name, DescendantFonts: [{ ...descendant, BaseFont: name }] };
    };
    expect(await linesOf(rawPdf(show(utf16Hex(keys)), font))).toEqual([signs]);
  });
});
