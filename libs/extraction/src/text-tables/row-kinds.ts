/** Digits with few letters among them: an amount, a count, a date or a code. */
const FIGURE = /^(?=\D*\d)\P{L}*(?:\p{L}{1,3}\P{L}+)?\p{L}{0,3}\P{L}*$/u;
/** `2019`, `FY2019`, `2007–08`, `Q1` or `Q1 2024`. These head columns. */
const PERIOD = /^(?:(?:FY|[QH]\d|\p{L}{3}\.?) ?)?(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?$|^[QH]\d$/u;
/** No figure is longer. This also bounds the work of the pattern. */
const LONGEST_FIGURE = 40;
/** Headings are stacked no deeper than this. */
const MAX_HEADER_ROWS = 4;

const CARRIED =
  /^(?:(?:(?:balance|(?:sub-?)?total|amount) )?(?:(?:brought|carried) (?:forward|fwd|over)|[bc]\/f(?:wd)?|carry-?over)(?: (?:from|to) .{1,30})?|balance forward|page (?:sub-?)?total|(?:sub-?)?total (?:for |of )?(?:this )?page(?: \d+)?|(?:seiten)?übertrag(?: (?:von|auf) .{1,30})?|(?:solde |total )?à reporter|solde reporté|report de la page.{0,20}|suma y sigue|suma anterior|(?:a )?riport(?:o|are)|a transportar|over te brengen)[ .:]*$/i;
const PAGE_REMARK =
  /^(?:(?:page|seite|página|pagina) \d+(?: ?(?:of|von|sur|de|di|van|\/) ?\d+)?|\(?continued(?: (?:on|from|overleaf).{0,20})?\)?\.*)$/i;

export function isFigure(cell: string): boolean {
  return cell.length <= LONGEST_FIGURE && FIGURE.test(cell);
}

/** Whether a row has a figure that could not be a heading. */
export function hasFigures(row: string[]): boolean {
  return row.some((cell) => isFigure(cell) && !PERIOD.test(cell));
}

/** Whether a row only carries a sum from one page to the next. */
export function isCarriedLine(row: string[]): boolean {
  const words = row.filter((cell) => cell && !isFigure(cell));
  return words.length === 1 && CARRIED.test(words[0] ?? '');
}

/** Whether a row is a running head or foot that happens to line up with the table. */
export function isPageRemark(row: string[]): boolean {
  return (
    row.some((cell) => PAGE_REMARK.test(cell)) &&
    !row.some((cell) => isFigure(cell) && /\d[.,]\d\d$/.test(cell))
  );
}

/** How many of a table's first rows are its title and headings. */
export function countHeaderRows(rows: string[][]): number {
  const filled = (row: string[]) => row.filter(Boolean).length;
  const first = rows[0] && filled(rows[0]) === 1 && rows[0][0] && rows.length > 2 ? 1 : 0;
  const isHeading = (row?: string[]): row is string[] =>
    row !== undefined &&
    row.slice(1).some(Boolean) &&
    !hasFigures(row.slice(1)) &&
    !isRecordLabel(row[0] ?? '');
  const top = rows[first];
  if (!isHeading(top)) return 0;

  // A heading over several columns is repeated over them, or leaves the cells beside it empty.
  const spansColumns = (upper: string[], lower: string[]) =>
    upper.some((cell, at) => at > 0 && lower[at] && (!cell || cell === upper[at - 1]));
  let count = first + 1;
  for (let row = rows[count]; count < MAX_HEADER_ROWS && isHeading(row); row = rows[++count]) {
    if (!spansColumns(rows[count - 1] ?? [], row) || !rows.slice(count + 1, count + 4).some(hasFigures))
      break;
  }
  const last = rows[count - 1] ?? [];
  return filled(last) >= Math.min(2, last.length - 1) && count < rows.length ? count : 0;
}

/** A date, an amount or `Name:` starts a row of data. */
function isRecordLabel(cell: string): boolean {
  return cell.endsWith(':') || (/^\P{L}+$/u.test(cell) && /\d[.,/-]\d/.test(cell));
}

/** For each column, whether it holds figures, or undefined if it is empty. */
export function figureColumns(rows: string[][], width: number): (boolean | undefined)[] {
  return Array.from({ length: width }, (_, column) => {
    const cells = rows.map((row) => row[column] ?? '').filter((cell) => /[\p{L}\p{N}]/u.test(cell));
    return cells.length === 0 ? undefined : cells.filter(isFigure).length > cells.length / 2;
  });
}
