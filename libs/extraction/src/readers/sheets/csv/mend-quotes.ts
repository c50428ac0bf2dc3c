/**
 * Escapes stray quotes in whole lines of a CSV, such as the first in `"Big" Al,2`. A parser would otherwise take
 * everything up to the next quote as one value, however many rows away that is.
 * If `moreFollows`, a last record whose quote is still open is not mended, but given back as `rest`.
 */
export function mendQuotes(
  lines: string,
  delimiter: string,
  moreFollows: boolean,
): { records: string; rest: string } {
  if (!lines.includes('"')) return { records: lines, rest: '' };
  const end = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const inside = '[^"]*(?:""[^"]*)*';
  const fields = new RegExp(
    `(?<![^${end}]) *(?:("${inside}") *(?![^${end}])|(?=("${inside}$)?)("[^${end}]*))|\\n`,
    'g',
  );
  let records = '';
  let copied = 0;
  let record = { start: 0, mendedStart: 0 };
  for (const { 0: whole, 1: quoted, 2: open, 3: stray, index } of lines.matchAll(fields)) {
    if (open && moreFollows) {
      const mended = records + lines.slice(copied, index);
      return { records: mended.slice(0, record.mendedStart), rest: lines.slice(record.start) };
    }
    if (whole === '\n') record = { start: index + 1, mendedStart: records.length + index + 1 - copied };
    else if (whole !== quoted) {
      records += lines.slice(copied, index) + (quoted ?? `"${(stray ?? '').replaceAll('"', '""')}"`);
      copied = index + whole.length;
    }
  }
  return { records: records + lines.slice(copied), rest: '' };
}
