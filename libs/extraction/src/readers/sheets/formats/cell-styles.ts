import { getFormatFromId } from 'numfmt';
import { runsContent, struckContent, type Run } from '../struck-text.ts';
import { INVISIBLE, isBlank, type CellContent } from '../workbook.ts';
import { cellFormat, type CellFormat } from './cell-format.ts';

/** A cell style as Excel's formats save it. */
export interface SavedStyle {
  formatId: number;
  isStruck: boolean;
  isWhite?: boolean;
}

export interface CellStyle {
  format: CellFormat;
  isStruck: boolean;
  isWhite?: boolean;
}

/** Content that no number format applies to, such as an error, is passed as it is. */
export type SavedValue = number | string | Run[] | CellContent;

/** The built-in formats of Thai Excel, as ECMA-376 lists them in 18.8.30. numfmt has these ids one place off. */
const THAI_PATTERNS: Partial<Record<number, string>> = {
  69: '# ?/?',
  70: '# ??/??',
  71: 'd/m/yyyy',
  72: 'd-mmm-yy',
  73: 'd-mmm',
  74: 'mmm-yy',
  75: 'h:mm',
  76: 'h:mm:ss',
  77: 'd/m/yyyy h:mm',
  78: 'mm:ss',
  79: '[h]:mm:ss',
  80: 'mm:ss.0',
  81: 'd/m/yy',
};

/** Gives a function that looks up a workbook's styles by number. Each format is worked out when it is first used. */
export function cellStyles(
  saved: SavedStyle[],
  customPatterns: Map<number, string>,
  is1904: boolean,
): (style: number) => CellStyle {
  const formats = new Map<number, CellFormat>();
  const styles = new Map<number, CellStyle>();
  return (style) => {
    let found = styles.get(style);
    if (found) return found;
    const { formatId: id = 0, isStruck = false, isWhite = false } = saved[style] ?? {};
    const format =
      formats.get(id) ??
      cellFormat(customPatterns.get(id) ?? THAI_PATTERNS[id] ?? getFormatFromId(id), is1904);
    formats.set(id, format);
    styles.set(style, (found = { format, isStruck, isWhite }));
    return found;
  };
}

export function styledContent(style: CellStyle, saved: SavedValue): CellContent {
  const content = formattedContent(style, saved);
  return style.isWhite ? { ...content, isWhite: true } : content;
}

function formattedContent({ format, isStruck }: CellStyle, saved: SavedValue): CellContent {
  if (Array.isArray(saved)) {
    const content = runsContent(saved, isStruck);
    return content.omits ? content : markIfInvisible(format(content.text));
  }
  const content = typeof saved === 'object' ? saved : markIfInvisible(format(saved));
  return isStruck ? struckContent(content) : content;
}

/** A format such as `;;;` makes a cell look empty. Hiding a zero is only tidiness, and needs no mark. */
export function markIfInvisible(content: CellContent): CellContent {
  if (content.text || content.value === 0 || isBlank(content)) return content;
  return INVISIBLE;
}
