import type { Limits, Source } from '../../../source.ts';
import type { ZipArchive } from '../../../zip-archive.ts';
import { cellStyles } from '../formats/cell-styles.ts';
import type { Workbook } from '../workbook.ts';
import { attribute, isTrue } from '../xml-scanner.ts';
import { scanXml, xmlText } from '../xml-text.ts';
import { readComments } from './comments.ts';
import { findMerges, withMerges } from './merges.ts';
import { openPackage, type ListedSheet } from './open-package.ts';
import { unescapeText } from './rich-text.ts';
import { SharedStrings } from './shared-strings.ts';
import { sheetRows } from './sheet-rows.ts';
import { readStyles } from './styles.ts';

export function openXlsx(source: Source, limits: Limits): Promise<Workbook> {
  return openPackage(source, limits, 'xml', async (zip, parts) => {
    const { listed, is1904 } = await readWorkbookPart(zip, parts.workbook);
    const { styles, patterns, strikesByRule } = await readStyles(
      parts.styles ? zip.stream(parts.styles) : [],
    );
    const strings = new SharedStrings(parts.strings ? xmlText(zip.stream(parts.strings)) : []);
    const context = { strings, is1904, styleOf: cellStyles(styles, patterns, is1904) };
    return {
      listed,
      strikesByRule,
      comments: (part) => readComments(zip.stream(part)),
      rows(part, layout, thorough) {
        const saved = sheetRows(xmlText(zip.stream(part)), context, layout);
        return withMerges(saved, layout, thorough, (mostBytes) => findMerges(zip.stream(part), mostBytes));
      },
    };
  });
}

async function readWorkbookPart(zip: ZipArchive, part: string) {
  const listed: ListedSheet[] = [];
  let is1904 = false;
  await scanXml(zip.stream(part), {
    open(name, attributes) {
      if (name === 'workbookPr') is1904 ||= isTrue(attribute('date1904')(attributes));
      if (name !== 'sheet') return;
      listed.push({
        name: unescapeText(attribute('name')(attributes) ?? ''),
        hidden: /hidden/i.test(attribute('state')(attributes) ?? ''),
        id: attribute('id')(attributes),
      });
    },
  });
  return { listed, is1904 };
}
