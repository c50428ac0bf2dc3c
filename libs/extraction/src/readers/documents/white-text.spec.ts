import {
  docx,
  odp,
  odpBox,
  odt,
  paragraph,
  pptx,
  rtf,
  run,
  shape,
} from '../../../../../test/fixtures/documents.ts';
import { extractionOf, textOf } from '../../../../../test/fixtures/reading.ts';

type Files = Record<string, string | Uint8Array>;

function inEach(what: string, expected: RegExp, warning: RegExp, files: Files) {
  it.each(Object.keys(files))(`${what}, in %s`, async (name) => {
    expect(await textOf(files[name], name)).toMatch(expected);
    const { warnings } = await extractionOf(files[name], { name });
    expect(warnings.map(({ code, detail }) => `${code}: ${detail}`).join('\n')).toMatch(warning);
  });
}

const whiteParagraph = paragraph(run('floor', '<w:color w:val="FFFFFF"/>'));
const table = (format = '') =>
  `<w:tbl><w:tblPr>${format}</w:tblPr><w:tr><w:tc>${whiteParagraph}</w:tc></w:tr></w:tbl>`;
const floating = (colour: string, behind: number) =>
  paragraph(
    `<w:r><w:drawing><wp:anchor behindDoc="${behind}"><wp:extent cx="3000000" cy="200000"/><wp:wrapNone/><a:graphic>` +
      `<a:graphicData><a:wsp><a:spPr><a:prstGeom prst="rect"/><a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>` +
      '</a:spPr></a:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>',
  );

const graphic = (name: string, properties: string) =>
  `<style:style style:name="${name}" style:family="graphic"><style:graphic-properties ${properties}/></style:style>`;
const styles =
  '<style:style style:name="W" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>' +
  graphic('bare', 'draw:fill="none"') +
  graphic('black', 'draw:fill="solid" draw:fill-color="#000000" style:wrap="run-through"');
const odfWhite = '<text:p><text:span text:style-name="W">floor</text:span></text:p>';
const PLACE = 'x="10pt" y="10pt" width="200pt" height="20pt"';
const odfBox = `<draw:rect text:anchor-type="paragraph" draw:style-name="black" ${PLACE}/>`;
const odpWhite = odpBox(odfWhite, `draw:style-name="bare" ${PLACE}`);

const slideText = (colour: string) =>
  shape(
    `<a:r><a:rPr><a:solidFill>${colour}</a:solidFill></a:rPr><a:t>floor</a:t></a:r>`,
    undefined,
    [10, 10, 200, 40],
  );
const slideWhite = slideText('<a:srgbClr val="FFFFFF"/>');
const banner = shape('', undefined, [0, 0, 720, 60]).replace('</p:spPr>', '<a:gradFill/></p:spPr>');

const COLOURS = '{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue99;}';
const rtfRow = (format = '') => rtf(`${COLOURS}\\trowd${format}\\cellx900\\intbl\\cf1 floor\\cell\\row`);
const rtfBox = (colour: number) =>
  `{\\shp{\\*\\shpinst\\shptop0\\shpbottom300\\shpwr3{\\sp{\\sn shapeType}{\\sv 1}}{\\sp{\\sn fillColor}{\\sv ${colour}}}}}`;

inEach('white text with nothing behind it is left out', /\[Hidden text left out\]/, /^hidden_content/, {
  'cell.docx': docx(table()),
  'cell.odt': odt(
    `<table:table><table:table-row><table:table-cell>${odfWhite}</table:table-cell></table:table-row></table:table>`,
    { styles },
  ),
  'cell.rtf': rtfRow(),
  'a.pptx': pptx([{ shapes: slideWhite }]),
  'theme.pptx': pptx([{ shapes: slideText('<a:schemeClr val="bg1"/>') }]),
  'a.odp': odp([odpWhite], { styles }),
});

inEach('white text on a table’s or a shape’s colour is read', /floor/, /^$/, {
  'style.docx': docx(table('<w:tblStyle w:val="Dark"/>'), {
    styles: [
      'w:styles',
      '<w:style w:styleId="Dark"><w:tblStylePr><w:tcPr><w:shd w:fill="003366"/></w:tcPr></w:tblStylePr></w:style>',
    ],
  }),
  'cell.rtf': rtfRow('\\clcbpat2'),
  'a.pptx': pptx([{ shapes: banner + slideWhite }]),
  'decorative picture.pptx': pptx([
    {
      shapes: `<p:pic><p:nvPicPr><p:cNvPr><a:decorative val="1"/></p:cNvPr></p:nvPicPr><p:blipFill/></p:pic>${slideWhite}`,
    },
  ]),
  'a.odp': odp([odfBox + odpWhite], { styles }),
});

inEach(
  'white text that may have a colour behind it is read with a warning',
  /floor/,
  /^hidden_content.*"floor"/,
  {
    'a.docx': docx(floating('003366', 1) + whiteParagraph),
    'a.rtf': rtf(`${COLOURS}${rtfBox(99)}\\cf1 floor`),
    'a.html': '<link rel=stylesheet href=site.css><p style="color: white">floor',
  },
);

inEach('a black box over the page is told of', /\[A box may cover text near here\]/, /^hidden_content.*box/, {
  'a.docx': docx(floating('000000', 0)),
  'a.odt': odt(`<text:p>${odfBox}Salary</text:p>`, { styles }),
  'a.rtf': rtf(`${rtfBox(0)}Salary`),
});

inEach('a framework’s class strikes text out', /~~44~~33/, /^$/, {
  'a.html': '<link rel=stylesheet href=site.css><span class="old line-through">44</span>33',
});
