import type { Limits, Source } from '../../../source.ts';
import { ZipArchive } from '../../../zip-archive.ts';
import { countPictures, type Sheet, type Workbook } from '../workbook.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml, xmlText } from '../xml-text.ts';
import { ContentPart } from './content-part.ts';
import { findSheets, LONGEST_TAG } from './find-sheets.ts';
import { Styles } from './styles.ts';
import { tableRows } from './table-rows.ts';

/** The cached cells of a link to another file are saved as a sheet too, named `'file:…'#Sheet`. */
const LINKED_SHEET = /^'.*'#/;

export async function openOds(source: Source, limits: Limits): Promise<Workbook> {
  await using onFailure = new AsyncDisposableStack();
  const zip = onFailure.use(await ZipArchive.open(source.path, limits));
  const content = new ContentPart(zip);
  const found = await findSheets(content);
  const styles = new Styles();
  if (zip.has('styles.xml')) await styles.read(zip.stream('styles.xml'));
  await styles.read(content.read(0, found[0]?.start ?? 0));

  const context = { zip, styles, repeatBytes: limits.unzippedBytes / found.length };
  const sheets: Sheet[] = [];
  for (const { start, end, hasDrawings } of found) {
    let tag: string | undefined;
    await scanXml(content.read(start, Math.min(start + LONGEST_TAG, end)), {
      open: (_, attributes) => void (tag ??= attributes),
    });
    const name = attribute('name')(tag ?? '') ?? '';
    if (LINKED_SHEET.test(name)) continue;
    const rows = () => tableRows(xmlText(content.read(start, end)), context);
    sheets.push({
      name,
      hidden: styles.hiddenSheets.has(attribute('style-name')(tag ?? '')),
      rows,
      async countPictures() {
        let count = 0;
        for await (const batch of hasDrawings ? rows() : []) {
          count += countPictures(batch.flatMap(({ overlays = [] }) => overlays));
        }
        return count;
      },
    });
  }
  const held = onFailure.move();
  return { sheets, strikesByRule: styles.strikesByRule, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
