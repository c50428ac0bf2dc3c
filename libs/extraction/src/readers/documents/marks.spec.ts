// The same content gives the same text and warnings, whichever format it is saved in.
import sharp from 'sharp';
import { doc, DOC_FORMAT as DOC, ppt } from '../../../../../test/fixtures/documents-binary.ts';
import {
  docx,
  epub,
  odp,
  odpBox,
  odt,
  paragraph,
  pptx,
  relations,
  rtf,
  run,
  shape,
  wordTable,
} from '../../../../../test/fixtures/documents.ts';
import { quarters } from '../../../../../test/fixtures/pictures.ts';
import { extractionOf, taskContext, textOf, withSource } from '../../../../../test/fixtures/reading.ts';
import { readWhole } from '../../reading/read-whole.ts';
import { renderPicture } from '../../reading/render-picture.ts';

type Files = Record<string, string | Uint8Array>;

function inEveryFormat(what: string, text: string, codes: string[], files: Files) {
  it.each(Object.keys(files))(`${what}, in %s`, async (name) => {
    expect((await textOf(files[name], name)).replace('[Slide 1]\n\n', '')).toBe(`${text}\n`);
    expect((await extractionOf(files[name], { name })).warnings.map(({ code }) => code)).toEqual(codes);
  });
}

const odfStyle = (name: string, properties: string) =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`;
const span = (text: string) => `<text:span text:style-name="T">${text}</text:span>`;
const wordStyles = (properties: string): Record<string, [string, string]> => ({
  styles: [
    'w:styles',
    `<w:style w:styleId="Base"><w:rPr>${properties}</w:rPr></w:style><w:style w:styleId="T"><w:basedOn w:val="Base"/></w:style>`,
  ],
});
const styled = (text: string) => run(text, '<w:rStyle w:val="T"/>');
const slideRun = (text: string, properties = '<a:rPr/>') => `<a:r>${properties}<a:t>${text}</a:t></a:r>`;
const STRIKE = odfStyle('T', 'style:text-line-through-style="solid"');

inEveryFormat('struck text is marked', '~~60~~ 30 days', [], {
  'runs.docx': docx(
    paragraph(run('6', '<w:strike/>'), run('0 ', '<w:dstrike/>'), run('30 days', '<w:strike w:val="0"/>')),
  ),
  'style.docx': docx(paragraph(styled('60'), ' 30 days'), wordStyles('<w:strike/>')),
  'a.doc': doc([['60', DOC.struck], ' 30 days\r']),
  'a.odt': odt(`<text:p>${span('60')} 30 days</text:p>`, { namedStyles: STRIKE }),
  'a.odp': odp([odpBox(`<text:p>${span('60')} 30 days</text:p>`)], { styles: STRIKE }),
  'a.pptx': pptx([{ shapes: shape(slideRun('60', '<a:rPr strike="sngStrike"/>') + slideRun(' 30 days')) }]),
  'a.rtf': rtf('\\strike 60\\strike0  30 days'),
  'tag.html': '<strike>60</strike> 30 days',
  'inline.html': '<span style="text-decoration: red line-through">60</span> 30 days',
  'sheet.html':
    '<p class=price><span>60</span> 30 days<style>.price > span { text-decoration-line: line-through }</style>',
  'a.epub': epub(['<span class="old">60</span> 30 days'], {
    'book/book.css': '.old{text-decoration:line-through}',
  }),
});

inEveryFormat('hidden text is left out', 'Offer [Hidden text left out]', ['hidden_content'], {
  'style.docx': docx(paragraph('Offer ', styled('floor'), styled(' is 10')), wordStyles('<w:vanish/>')),
  'white.docx': docx(paragraph('Offer ', run('floor', '<w:color w:val="FFFFFF"/>'))),
  'blacked out.docx': docx(paragraph('Offer ', run('floor', '<w:highlight w:val="black"/>'))),
  'a.doc': doc(['Offer ', ['floor', DOC.hidden], '\r']),
  'style.odt': odt(`<text:p>Offer ${span('floor')}</text:p>`, {
    namedStyles: odfStyle('T', 'text:display="none"'),
  }),
  'white.odt': odt(`<text:p>Offer ${span('floor')}</text:p>`, {
    styles: odfStyle('T', 'fo:color="#ffffff"'),
  }),
  'a.pptx': pptx([{ shapes: shape(slideRun('Offer ') + slideRun('floor', '<a:rPr><a:noFill/></a:rPr>')) }]),
  'a.rtf': rtf('Offer {\\v floor}'),
  'sheet.html': '<style>@media screen { .note { display: none } }</style>Offer <b class="a note">floor</b>',
  'white.html': 'Offer <span style="color: #fff">floor</span>',
  'off the screen.html': 'Offer <span style="position: absolute; left: -9999px">floor</span>',
});

inEveryFormat('white text on a colour is read', 'Offer', [], {
  'a.docx': docx(
    paragraph(
      '<w:pPr><w:shd w:val="clear" w:fill="003366"/></w:pPr>',
      run('Offer', '<w:color w:val="FFFFFF"/>'),
    ),
  ),
  'a.rtf': rtf('{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue99;}\\cbpat2\\cf1 Offer'),
  'a.html': '<div style="background: navy"><p style="color: white">Offer</div>',
  'linked styles.html': '<link rel=stylesheet href=site.css><div class=hero><p style="color: white">Offer',
});

inEveryFormat('a symbol font gives what it draws', '80 μm', [], {
  'run.docx': docx(paragraph('80 ', run('m', '<w:rFonts w:ascii="Symbol"/>'), 'm')),
  'style.docx': docx(paragraph('80 ', styled('\uf06d'), 'm'), wordStyles('<w:rFonts w:ascii="Symbol"/>')),
  'a.doc': doc(['80 ', ['m', DOC.symbolFont], 'm\r']),
  'a.odt': odt(`<text:p>80 ${span('m')}m</text:p>`, { styles: odfStyle('T', 'style:font-name="Symbol"') }),
  'a.pptx': pptx([
    { shapes: shape(slideRun('80 ') + slideRun('\uf06dm', '<a:rPr><a:sym typeface="Symbol"/></a:rPr>')) },
  ]),
  'a.rtf': rtf('{\\fonttbl{\\f1\\fcharset2 Symbol;}}80 {\\f1 m}m'),
  'a.html': '80 <font face="Symbol">m</font>m',
});

const odfChange = (id: string, kind: string, content = '') =>
  `<text:changed-region text:id="${id}"><text:${kind}><office:change-info><dc:creator>Ann</dc:creator></office:change-info>${content}</text:${kind}></text:changed-region>`;

inEveryFormat(
  'a tracked change is accepted, and told in whole words',
  'The cap is 50,000.\n\n[Tracked change by Ann: deleted "5,000,000", inserted "50,000"]',
  ['tracked_changes'],
  {
    'a.docx': docx(
      paragraph(
        'The cap is 5',
        '<w:del w:author="Ann"><w:r><w:delText>,000</w:delText></w:r></w:del>',
        `<w:ins w:author="Ann">${run('0')}</w:ins>`,
        ',000.',
      ),
    ),
    'a.doc': doc(['The cap is ', ['5,000,000', DOC.deleted], ['50,000', DOC.inserted], '.\r']),
    'a.rtf': rtf(
      '{\\*\\revtbl{Unknown;}{Ann;}}The cap is {\\deleted\\revauthdel1 5,000,000}{\\revised\\revauth1 50,000}.',
    ),
    'a.odt': odt(
      `<text:tracked-changes>${odfChange('d', 'deletion', '<text:p>5,000,000</text:p>')}${odfChange('i', 'insertion')}</text:tracked-changes>` +
        '<text:p>The cap is <text:change text:change-id="d"/><text:change-start text:change-id="i"/>50,000<text:change-end text:change-id="i"/>.</text:p>',
    ),
  },
);

const NUMBERED = '<w:numPr><w:numId w:val="1"/></w:numPr>';
const odfItems = (...texts: string[]) =>
  texts.map((it) => `<text:list-item><text:p>${it}</text:p></text:list-item>`).join('');

inEveryFormat(
  'clauses are numbered as shown, and a deleted one takes no number',
  'Section 07 Rent\n[Tracked change by Ann: deleted "Pets"]\nSection 08 Fees',
  ['tracked_changes'],
  {
    'a.docx': docx(
      paragraph(`<w:pPr>${NUMBERED}</w:pPr>`, 'Rent') +
        paragraph(
          `<w:pPr>${NUMBERED}<w:rPr><w:del/></w:rPr></w:pPr>`,
          `<w:del w:author="Ann">${run('Pets')}</w:del>`,
        ) +
        paragraph(`<w:pPr>${NUMBERED}</w:pPr>`, 'Fees'),
      {
        numbering: [
          'w:numbering',
          '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="7"/><w:numFmt w:val="decimalZero"/>' +
            '<w:lvlText w:val="Section %1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        ],
      },
    ),
    'a.doc': doc([
      ['Rent\r', undefined, DOC.numbered],
      ['Pets\r', DOC.deleted, DOC.numbered],
      ['Fees\r', undefined, DOC.numbered],
    ]),
    'a.rtf': rtf(
      "{\\*\\listtable{\\list{\\listlevel\\levelnfc22\\levelstartat7{\\leveltext\\'09Section \\'00;}}\\listid5}}" +
        '{\\*\\listoverridetable{\\listoverride\\listid5\\ls1}}{\\*\\revtbl{Ann;}}' +
        '\\ls1 Rent\\par{\\deleted\\revauthdel0 Pets\\par}{\\listtext Section 09\\tab}Fees\\par',
    ),
    'a.odt': odt(
      `<text:tracked-changes>${odfChange('d', 'deletion', '<text:p/><text:p>Pets</text:p>')}</text:tracked-changes>` +
        `<text:list text:style-name="L">${odfItems('Rent <text:change text:change-id="d"/>', 'Fees')}</text:list>`,
      {
        styles:
          '<text:list-style style:name="L"><text:list-level-style-number text:level="1" text:start-value="7" ' +
          'style:num-prefix="Section " style:num-format="01, 02, 03, ..."/></text:list-style>',
      },
    ),
  },
);

const wordCell = (text: string, merge = '') => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(text)}</w:tc>`;
const RESTART = '<w:vMerge w:val="restart"/>';
const odfCell = (text: string, rows = 1) =>
  `<table:table-cell table:number-rows-spanned="${rows}"><text:p>${text}</text:p></table:table-cell>`;
const ODF_TABLE =
  `<table:table><table:table-row>${odfCell('North', 2)}${odfCell('Tea')}${odfCell('$400', 2)}</table:table-row>` +
  `<table:table-row><table:covered-table-cell/>${odfCell('Cake')}<table:covered-table-cell/></table:table-row></table:table>`;
const slideCell = (text: string, span = '') =>
  `<a:tc ${span}><a:txBody><a:p>${slideRun(text)}</a:p></a:txBody></a:tc>`;
const docCells = (...texts: string[]) =>
  texts.map((it): [string, undefined, Buffer] => [`${it}\x07`, undefined, DOC.inTable]);

inEveryFormat(
  'a cell merged downwards stands in each row',
  '| North | Tea | $400 |\n| --- | --- | --- |\n| North | Cake | $400 [merged] |',
  [],
  {
    'a.docx': docx(
      `<w:tbl><w:tr>${wordCell('North', RESTART)}${wordCell('Tea')}${wordCell('$400', RESTART)}</w:tr>` +
        `<w:tr>${wordCell('', '<w:vMerge/>')}${wordCell('Cake')}${wordCell('', '<w:vMerge/>')}</w:tr></w:tbl>`,
    ),
    'a.doc': doc([
      ...docCells('North', 'Tea', '$400'),
      ['\x07', undefined, DOC.rowEnd(false, false, false)],
      ...docCells('', 'Cake', ''),
      ['\x07', undefined, DOC.rowEnd(true, false, true)],
    ]),
    'a.rtf': rtf(
      '\\trowd\\clvmgf\\cellx1000\\cellx2000\\clvmgf\\cellx3000\\intbl North\\cell Tea\\cell $400\\cell\\row' +
        '\\trowd\\clvmrg\\cellx1000\\cellx2000\\clvmrg\\cellx3000\\intbl\\cell Cake\\cell\\cell\\row',
    ),
    'a.odt': odt(ODF_TABLE),
    'a.odp': odp([`<draw:frame>${ODF_TABLE}</draw:frame>`]),
    'a.pptx': pptx([
      {
        shapes:
          `<p:graphicFrame><a:graphicData><a:tbl><a:tr>${slideCell('North', 'rowSpan="2"')}${slideCell('Tea')}${slideCell('$400', 'rowSpan="2"')}</a:tr>` +
          `<a:tr>${slideCell('', 'vMerge="1"')}${slideCell('Cake')}${slideCell('', 'vMerge="1"')}</a:tr></a:tbl></a:graphicData></p:graphicFrame>`,
      },
    ]),
    'a.html': '<table><tr><td rowspan=2>North<td>Tea<td rowspan=2>$400<tr><td>Cake</table>',
  },
);

inEveryFormat('an embedded object is named', '[Embedded object not read: Excel.Sheet.8]', ['not_read'], {
  'a.docx': docx(paragraph('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.8"/></w:object></w:r>')),
  'a.doc': doc(['\x13 EMBED Excel.Sheet.8 \x14\x01\x15\r']),
  'a.rtf': rtf('{\\object{\\*\\objclass Excel.Sheet.8}{\\*\\objdata 0105}}'),
  'a.pptx': pptx([
    {
      shapes:
        '<p:graphicFrame><a:graphicData><p:oleObj progId="Excel.Sheet.8"/></a:graphicData></p:graphicFrame>',
    },
  ]),
});

inEveryFormat('a footnote is written at the end', 'Rent[^1] is due\n\n[^1]: Net', [], {
  'a.doc': doc(['Rent\x02 is due\r'], { footnote: '\x02 Net\r' }),
  'a.rtf': rtf('Rent{\\super\\chftn{\\footnote\\pard{\\chftn} Net}} is due'),
});

inEveryFormat('what is left of a damaged file is read', 'Rent', ['damaged'], {
  'a.docx': docx('', {}, { 'word/document.xml': '<w:document><w:body><w:p><w:r><w:t>Rent</w:t></w:r><w:r' }),
  'a.odt': odt('', {
    more: { 'content.xml': '<office:document-content><office:body><office:text><text:p>Rent' },
  }),
  'a.rtf': rtf('Rent').subarray(0, -1),
  'a.epub': epub(['Rent'], { 'META-INF/encryption.xml': '<encryption><a>' }),
});

const BOXES: [string, number[]][] = [
  ['Warehouse', [380, 160, 680, 400]],
  ['Rejected', [380, 100, 680, 140]],
  ['Old price', [900, 100, 1000, 140]],
  ['Vans', [40, 160, 340, 400]],
  ['Approved', [40, 100, 340, 140]],
];

inEveryFormat(
  'a slide is read as it is seen',
  'Approved\n\nVans\n\nRejected\n\nWarehouse\n\n[Hidden text left out]',
  ['hidden_content'],
  {
    'a.pptx': pptx([{ shapes: BOXES.map(([text, box]) => shape(text, undefined, box)).join('') }]),
    'a.ppt': ppt([{ shapes: BOXES.map(([text, box]) => ({ text, box })) }]),
    'a.odp': odp([
      BOXES.map(([text, [left, top, right, bottom]]) =>
        odpBox(
          `<text:p>${text}</text:p>`,
          `svg:x="${left}pt" svg:y="${top}pt" svg:width="${right - left}pt" svg:height="${bottom - top}pt"`,
        ),
      ).join(''),
    ]),
  },
);

describe('a picture', () => {
  const wordPicture = (id: string, points: number, inside = '') =>
    `<w:r><w:drawing><wp:inline><wp:extent cx="${points * 12_700}" cy="${points * 12_700}"/><wp:docPr id="1"/>` +
    `<a:graphicData><pic:blipFill><a:blip r:embed="${id}"/>${inside}</pic:blipFill></a:graphicData></wp:inline></w:drawing></w:r>`;
  const wordMedia = (png: Buffer) => ({
    'word/_rels/document.xml.rels': relations([
      ['png', 'image', 'media/a.png'],
      ['emf', 'image', 'media/b.emf'],
    ]),
    'word/media/a.png': png,
    'word/media/b.emf': 'x',
  });
  const frame = (href: string) =>
    `<draw:frame svg:width="5cm" svg:height="3cm"><draw:image xlink:href="${href}"/></draw:frame>`;
  const slidePicture = (id: string) => `<p:pic><p:blipFill><a:blip r:embed="${id}"/></p:blipFill></p:pic>`;

  /** Where it can, a file has a picture that cannot be shown before the one that can, and an icon. */
  const MAKERS: Record<string, [number, (png: Buffer) => string | Uint8Array]> = {
    'a.docx': [
      2,
      (png) =>
        docx(
          paragraph(wordPicture('png', 12), wordPicture('emf', 99), wordPicture('png', 99)),
          {},
          wordMedia(png),
        ),
    ],
    'a.odt': [
      2,
      (png) => odt(`<text:p>${frame('lost.png')}${frame('a.png')}</text:p>`, { more: { 'a.png': png } }),
    ],
    'a.odp': [1, (png) => odp([frame('a.png')], { more: { 'a.png': png } })],
    'a.pptx': [
      2,
      (png) =>
        pptx([{ shapes: slidePicture('lost') + slidePicture('png') }], {
          'ppt/slides/_rels/slide1.xml.rels': relations([['png', 'image', '../media/a.png']]),
          'ppt/media/a.png': png,
        }),
    ],
    'a.html': [
      2,
      (png) =>
        `<img width=1 height=1 src=t.gif><img src="https://example.com/a.png"><img src="data:image/png;base64,${png.toString('base64')}">`,
    ],
    'a.epub': [1, (png) => epub(['<img src="../a.png"/>'], { 'a.png': png })],
    'a.rtf': [
      2,
      (png) =>
        rtf(
          `{\\pict\\wmetafile8 00}{\\*\\shppict{\\pict\\pngblip ${png.toString('hex')}}}{\\nonshppict{\\pict 00}}`,
        ),
    ],
    'a.doc': [1, (png) => doc([['\x01', DOC.picture], '\r'], { png })],
    'a.ppt': [1, (png) => ppt([{ shapes: [{}] }], png)],
  };
  const sizeOf = (file: string | Uint8Array, name: string, picture: number) =>
    withSource(file, name, async (source) => {
      const { model } = await renderPicture({ source, picture, page: null }, taskContext());
      const { width, height } = await sharp(model.bytes).metadata();
      return [width, height];
    });

  it.each(Object.keys(MAKERS))('in %s is marked, and is a figure if it can be shown', async (name) => {
    const [picture, make] = MAKERS[name];
    const file = make(await quarters(120, 80).png().toBuffer());
    expect((await textOf(file, name)).match(/\[Picture \d\]/g)).toEqual(
      ['[Picture 1]', '[Picture 2]'].slice(0, picture),
    );
    const { structure } = await withSource(file, name, (source) => readWhole({ source }, taskContext()));
    expect(structure.figures).toEqual([{ picture, page: null }]);
    expect(await sizeOf(file, name, picture)).toEqual([120, 80]);
    await expect(sizeOf(file, name, 3 - picture)).rejects.toThrow('unreadable');
  });

  it('is shown without what the document crops away', async () => {
    const media = wordMedia(await quarters(120, 80).png().toBuffer());
    const file = docx(paragraph(wordPicture('png', 99, '<a:srcRect l="50000" b="25000"/>')), {}, media);
    expect(await sizeOf(file, 'a.docx', 1)).toEqual([60, 60]);
  });
});

it('a table of 20,000 rows is read to its end', async () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => [`Item ${index}`, 'Tea', '3.50']);
  const lines = (await textOf(docx(wordTable(rows)))).trimEnd().split('\n');
  expect([lines.length, lines.at(-1)]).toEqual([20_001, '| Item 19999 | Tea | 3.50 |']);
});

it('a ppt gives its slides with their titles and notes', async () => {
  const file = ppt([
    { shapes: [{ text: 'Tea\rCake' }, { text: 'Menu', isTitle: true }], notes: 'Smile' },
    { shapes: [], hidden: true },
  ]);
  expect(await textOf(file)).toBe(
    '[Slide 1]\n\n## Menu\n\nTea\n\nCake\n\nSpeaker notes:\n> Smile\n\n[Slide 2, hidden]\n',
  );
});

it.each([
  ['a.doc', doc(['Rent\r'], { isLocked: true })],
  [
    'a.epub',
    epub(['Rent'], {
      'META-INF/encryption.xml': '<encryption><CipherReference URI="book/part%201.xhtml"/></encryption>',
    }),
  ],
])('a locked %s is password_protected', async (name, file) => {
  await expect(textOf(file, name)).rejects.toThrow('password_protected');
});

it('a docx with nothing left of its text is unreadable', async () => {
  await expect(textOf(docx('', {}, { 'word/document.xml': 'garbage' }))).rejects.toThrow('unreadable');
});
