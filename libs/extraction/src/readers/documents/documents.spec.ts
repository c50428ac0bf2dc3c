import {
  docx,
  encryptedOffice,
  encryptedOpenDocument,
  odt,
  odtTable,
  officeXml,
  paragraph,
  pptx,
  relations,
  run,
  shape,
  slideTable,
  wordTable,
} from '../../../../../test/fixtures/documents.ts';
import { extractionOf, textOf } from '../../../../../test/fixtures/reading.ts';

const ROWS = [
  ['Item', 'Price'],
  ['Tea', '3.50'],
];
const TABLE = '| Item | Price |\n| --- | --- |\n| Tea | 3.50 |';
const blocks = (...texts: string[]) => `${texts.join('\n\n')}\n`;

describe('a docx', () => {
  const footnoteMark = (id: number) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;
  const footnote = (id: number, text: string) => `<w:footnote w:id="${id}">${paragraph(text)}</w:footnote>`;
  const formField = (data: string) =>
    `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${data}</w:ffData></w:fldChar></w:r>` +
    '<w:r><w:fldChar w:fldCharType="end"/></w:r>';

  it('gives its tables, footnotes and comments, and each header and footer once', async () => {
    const commentMark = '<w:r><w:commentReference w:id="7"/></w:r>';
    const file = docx(paragraph('Prices', commentMark, ' rose', footnoteMark(2)) + wordTable(ROWS), {
      header1: ['w:hdr', paragraph('Tea &amp; Co')],
      header2: ['w:hdr', paragraph('Tea &amp; Co')],
      footer1: ['w:ftr', paragraph('Confidential')],
      footer2: ['w:ftr', paragraph('- 3 -')],
      footnotes: ['w:footnotes', footnote(2, 'Since May')],
      comments: ['w:comments', `<w:comment w:id="7" w:author="Editor">${paragraph('Why?')}</w:comment>`],
    });
    expect(await textOf(file)).toBe(
      blocks(
        'Header: Tea & Co',
        'Prices rose[^1] (Comment by Editor: Why?)',
        TABLE,
        '[^1]: Since May',
        'Footer: Confidential',
      ),
    );
  });

  it.each([
    [
      'tracked changes',
      `<w:ins w:id="1">${run('new')}</w:ins><w:del><w:r><w:delText>old</w:delText></w:r></w:del>`,
      'new\n\n[Tracked change: deleted "old", inserted "new"]',
    ],
    ['hidden text', run('shown') + run('hidden', '<w:vanish/>'), 'shown[Hidden text left out]'],
    ['a raised number', run('10') + run('3', '<w:vertAlign w:val="superscript"/>'), '10³'],
    ['a hyphen that does not break', '<w:r><w:t>A</w:t><w:noBreakHyphen/><w:t>1</w:t></w:r>', 'A-1'],
    [
      'symbols',
      '<w:r><w:sym w:font="Symbol" w:char="F0A3"/><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>',
      '≤✓',
    ],
    ['a check box', formField('<w:checkBox><w:checked/></w:checkBox>') + run('Agreed'), '☒ Agreed'],
    [
      'a list to choose from',
      formField(
        '<w:ddList><w:result w:val="1"/><w:listEntry w:val="No"/><w:listEntry w:val="Yes"/></w:ddList>',
      ),
      'Yes',
    ],
    [
      'an equation',
      '<m:oMath><m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f></m:oMath>',
      '(a+1)/b',
    ],
    [
      'a text box',
      `<w:r><w:pict><v:shape><v:textbox><w:txbxContent>${paragraph('Boxed')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>`,
      'Boxed',
    ],
    ['a NUL', run('a\0b'), 'ab'],
  ])('with %s reads as Word shows it', async (_what, xml, text) => {
    expect(await textOf(docx(paragraph(xml)))).toBe(`${text}\n`);
  });

  it('keeps the table rows of a repeating section', async () => {
    const control = '<w:sdt><w:sdtPr><w:id w:val="1"/></w:sdtPr><w:sdtContent>$&</w:sdtContent></w:sdt>';
    expect(await textOf(docx(wordTable(ROWS).replace(/<w:tr>.*?<\/w:tr>/g, control)))).toBe(blocks(TABLE));
  });

  it('says where an embedded file was not read', async () => {
    expect(await textOf(docx('<w:altChunk r:id="page"/>'))).toContain('not read');
  });

  it('that is long loses and repeats nothing, and numbers its notes through', async () => {
    const lines = Array.from({ length: 3000 }, (_, index) => `Paragraph ${index} of a rather long report`);
    const middle = lines.map((line) => paragraph(line)).join('');
    const file = docx(paragraph('First', footnoteMark(1)) + middle + paragraph('Last', footnoteMark(2)), {
      footnotes: ['w:footnotes', footnote(1, 'One') + footnote(2, 'Two')],
    });
    expect(await textOf(file)).toBe(blocks('First[^1]', ...lines, 'Last[^2]', '[^1]: One', '[^2]: Two'));
  });
});

it('a pptx gives its slides in order, with tables, notes, comments and its footer', async () => {
  const footer = shape('Confidential', 'ftr');
  const file = pptx(
    [
      { shapes: shape('Menu', 'title') + slideTable(ROWS) + footer, notes: 'Mention the cake' },
      { shapes: '' },
      { shapes: shape('Spare') + footer, hidden: true },
    ],
    {
      'ppt/slides/_rels/slide1.xml.rels': relations([['c', 'comments', '../comments/comment1.xml']]),
      'ppt/comments/comment1.xml': officeXml('p:cmLst', '<p:cm><p:text>Drop it</p:text></p:cm>'),
    },
  );
  expect(await textOf(file)).toBe(
    blocks(
      ...['[Slide 1]', '## Menu', TABLE, 'Speaker notes:\n> Mention the cake', '[Slide 2]'],
      ...['[Slide 3, hidden]', 'Spare', '(Comment: Drop it)', 'Footer: Confidential'],
    ),
  );
});

describe('an odt', () => {
  it('gives its tables, footnotes, comments, header and footer', async () => {
    const note = '<text:note><text:note-body><text:p>Since May</text:p></text:note-body></text:note>';
    const comment =
      '<office:annotation><dc:creator>Editor</dc:creator><text:p>Why?</text:p></office:annotation>';
    const margins =
      '<style:header><text:p>Tea shop</text:p></style:header><style:footer><text:p>Confidential</text:p></style:footer>';
    expect(
      await textOf(odt(`<text:p>Prices${comment} rose${note}</text:p>${odtTable(ROWS)}`, { margins })),
    ).toBe(
      blocks(
        'Header: Tea shop',
        'Prices rose[^1] (Comment by Editor: Why?)',
        TABLE,
        '[^1]: Since May',
        'Footer: Confidential',
      ),
    );
  });

  it('gives the text of boxes and shapes, wherever they are anchored', async () => {
    const box = (text: string) =>
      `<draw:frame><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`;
    const rectangle = '<draw:rect><text:p>Shape</text:p></draw:rect>';
    const file = odt(`${box('On the page')}${rectangle}<text:p>Body${box('In the text')}</text:p>`);
    expect(await textOf(file)).toBe(blocks('On the page', 'Shape', 'Body', 'In the text'));
  });

  it('leaves out what is hidden', async () => {
    const styles = '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>';
    const body =
      '<text:p>Shown<text:span text:style-name="T1">hidden</text:span></text:p>' +
      '<text:section text:display="none"><text:p>hidden</text:p></text:section>';
    expect(await textOf(odt(body, { styles }))).toBe(
      'Shown[Hidden text left out]\n\n[Hidden text left out]\n',
    );
  });
});

it.each([
  ['a.docx', encryptedOffice()],
  ['a.pptx', encryptedOffice()],
  ['a.xlsx', encryptedOffice()],
  ['a.odt', encryptedOpenDocument('content.xml')],
  ['b.odt', encryptedOpenDocument('encrypted-package')],
  ['a.ods', encryptedOpenDocument('content.xml', 'application/vnd.oasis.opendocument.spreadsheet')],
])('%s with a password is password_protected', async (name, file) => {
  await expect(extractionOf(file, { name })).rejects.toThrow('password_protected');
});
