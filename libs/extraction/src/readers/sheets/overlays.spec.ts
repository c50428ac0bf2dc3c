import sharp from 'sharp';
import { zip } from '../../../../../test/fixtures/containers.ts';
import { taskContext } from '../../../../../test/fixtures/reading.ts';
import { excerptOf, linesOf, save, textOf, warningsOf } from '../../../../../test/fixtures/sheets-reading.ts';
import { odsCell, odsParts, odsRow, xlsxParts } from '../../../../../test/fixtures/sheets.ts';
import { readWhole } from '../../reading/read-whole.ts';
import { renderPicture } from '../../reading/render-picture.ts';

const related = (...entries: [string, string][]) =>
  `<Relationships>${entries.map(([type, target]) => `<Relationship Id="${type}" Type="urn:x/${type}" Target="${target}"/>`).join('')}</Relationships>`;
const anchored = (row: number, shape: string) =>
  `<xdr:twoCellAnchor><xdr:from><xdr:col>2</xdr:col><xdr:row>${row}</xdr:row></xdr:from>` +
  `<xdr:to><xdr:col>9</xdr:col><xdr:row>30</xdr:row></xdr:to>${shape}</xdr:twoCellAnchor>`;
const picture = (description: string, size: number) =>
  `<xdr:pic><xdr:cNvPr descr="${description}"/><a:ext cx="${size}" cy="${size}"/></xdr:pic>`;
const TWO_ROWS = '<row><c><v>1</v></c></row><row><c><v>2</v></c></row>';

test('an xlsx marks pictures and charts in their places, reads text boxes, and passes over icons', async () => {
  const parts = {
    ...xlsxParts(TWO_ROWS),
    'xl/worksheets/_rels/sheet1.xml.rels': related(['drawing', '../drawing.xml']),
    'xl/_rels/drawing.xml.rels': related(['chart', 'chart.xml']),
    'xl/chart.xml': '<c:title><a:p><a:t>Sales</a:t></a:p></c:title><c:plotArea><a:t>Euros</a:t></c:plotArea>',
    'xl/drawing.xml': [
      anchored(5, '<xdr:graphicFrame><c:chart r:id="chart"/></xdr:graphicFrame>'),
      anchored(0, picture('The site', 3e6)),
      anchored(0, picture('A tick', 2e5)),
      anchored(
        1,
        '<xdr:sp><a:p><a:r><a:rPr strike="sngStrike"/><a:t>Draft</a:t></a:r></a:p><a:p><a:r><a:t>Final</a:t></a:r></a:p></xdr:sp>',
      ),
    ].join(''),
  };
  expect(await linesOf(save('xlsx', zip(parts)))).toEqual([
    '1',
    '[Picture 1] (The site)',
    '2',
    '[Text box at C2: ~~Draft~~ Final]',
    '[Picture 2] (Chart: Sales)',
  ]);
});

test('an xlsx gives a thread of comments once, and warns of an embedded object', async () => {
  const comment = (text: string) =>
    `<threadedComment ref="A1" personId="p"><text>${text}</text></threadedComment>`;
  const source = save(
    'xlsx',
    zip({
      ...xlsxParts('<row><c><v>1</v></c></row>'),
      'xl/worksheets/_rels/sheet1.xml.rels': related(
        ['comments', '../notes.xml'],
        ['threadedComment', '../threads.xml'],
        ['oleObject', '../object.bin'],
      ),
      'xl/notes.xml':
        '<comment ref="A1"><text><t>[Threaded comment] Your version of Excel…</t></text></comment>',
      'xl/threads.xml': comment('Why?') + comment('A refund.'),
      'xl/person.xml': '<person id="p" displayName="Bo"/>',
    }),
  );
  expect(await linesOf(source)).toEqual([
    '1',
    '[Comment on A1 by Bo: Why?]',
    '[Comment on A1 by Bo: A refund.]',
    '[Embedded object, not read]',
  ]);
  expect(await warningsOf(source)).toEqual([
    { code: 'not_read', detail: expect.stringContaining('embedded in "S"') },
  ]);
});

test('pictures are numbered through the workbook, also when an earlier sheet is read only in part', async () => {
  const frame = (inside: string) =>
    `<table:table-cell><draw:frame svg:width="8cm" svg:height="5cm">${inside}</draw:frame></table:table-cell>`;
  const source = save(
    'ods',
    zip(
      odsParts({
        Long: [odsRow([odsCell('filler')], 20_000), odsRow([frame('<draw:image/>')])],
        Short: [
          odsRow([
            frame('<draw:image/><svg:desc>A van</svg:desc>'),
            frame('<draw:text-box><text:p>Net of tax</text:p></draw:text-box>'),
          ]),
        ],
      }),
    ),
  );
  const short = '[Sheet: Short]\n[Picture 2] (A van)\n[Text box at B1: Net of tax]\n';
  expect((await excerptOf(source, 500)).sections[1].text).toBe(short);
  expect(await textOf(source)).toContain(`[Picture 1]\n${short}`);
});

test("a sheet's picture can be shown as pixels", async () => {
  const png = await sharp({ create: { width: 300, height: 100, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const frame =
    '<table:table-cell><draw:frame><draw:image xlink:href="a.png"/></draw:frame></table:table-cell>';
  const workbook = {
    ...xlsxParts(TWO_ROWS),
    'xl/worksheets/_rels/sheet1.xml.rels': related(['drawing', '../drawing.xml']),
    'xl/_rels/drawing.xml.rels': related(['image', '../a.png']),
    'xl/drawing.xml': anchored(0, '<xdr:pic><a:blip r:embed="image"/></xdr:pic>'),
  };
  for (const [format, parts] of [
    ['xlsx', workbook],
    ['ods', odsParts({ S: [odsRow([frame])] })],
  ] as const) {
    const source = save(format, zip({ ...parts, 'a.png': png }));
    const { figures } = (await readWhole({ source }, taskContext())).structure;
    expect(figures).toEqual([{ picture: 1, page: 1 }]);
    const { model } = await renderPicture({ source, ...figures[0] }, taskContext());
    expect(await sharp(model.bytes).metadata()).toMatchObject({ width: 300, height: 100 });
  }
});
