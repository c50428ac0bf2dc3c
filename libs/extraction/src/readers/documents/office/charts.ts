import { format } from 'numfmt';
import { oneLine } from '../markdown/findings.ts';
import { TableWriter } from '../markdown/table-writer.ts';
import { integer, type XmlElement } from '../xml.ts';

type Points = Map<number, string>;

export function chartTitle(chartSpace: XmlElement): string {
  return titleOf(chartSpace.child('chart'));
}

/** The values that a chart keeps with itself, as tables. Series that share their categories share a table. */
export function chartTables(chartSpace: XmlElement): string {
  const tables = new Map<string, { categories: Points; series: [name: string, values: Points][] }>();
  chartSpace.findAll('ser').forEach((series, index) => {
    const categories = pointsOf(series.child('cat') ?? series.child('xVal'));
    const key = JSON.stringify([...categories]);
    const table = tables.get(key) ?? { categories, series: [] };
    const name =
      series
        .child('tx')
        ?.findAll('v')
        .map(({ text }) => text)
        .join(' ') || `Series ${index + 1}`;
    table.series.push([name, pointsOf(series.child('val') ?? series.child('yVal'))]);
    if (series.child('bubbleSize'))
      table.series.push([`${name} (size)`, pointsOf(series.child('bubbleSize'))]);
    tables.set(key, table);
  });
  const texts = [...tables.values()].map(({ categories, series }) => {
    const indexes = [...new Set(series.flatMap(([, values]) => [...values.keys()]))].sort((a, b) => a - b);
    const row = (index: number) => [
      categories.get(index) ?? String(index + 1),
      ...series.map(([, values]) => values.get(index) ?? ''),
    ];
    return TableWriter.textOf([
      [axisTitles(chartSpace, 'catAx', 'dateAx'), ...series.map(([name]) => name)],
      ...indexes.map(row),
    ]);
  });
  const unit = axisTitles(chartSpace, 'valAx');
  return [...texts, unit && `Value axis: ${unit}`].filter(Boolean).join('\n');
}

function axisTitles(chartSpace: XmlElement, ...axes: string[]): string {
  return axes
    .flatMap((axis) => chartSpace.findAll(axis).map(titleOf))
    .filter(Boolean)
    .join('; ');
}

function titleOf(owner: XmlElement | undefined): string {
  const title = owner?.child('title')?.child('tx');
  const lines =
    title?.findAll('p').map((line) =>
      line
        .findAll('t')
        .map(({ text }) => text)
        .join(''),
    ) ?? [];
  return oneLine(lines.join(' ') || (title?.find('v')?.text ?? ''));
}

function pointsOf(data: XmlElement | undefined): Points {
  const levels = data?.findAll('lvl') ?? [];
  const code = data?.find('formatCode')?.text;
  const [points = new Map<number, string>(), ...groups] = (
    levels.length > 0 ? levels : data ? [data] : []
  ).map(
    (level): Points =>
      new Map(
        level
          .findAll('pt')
          .map((point) => [
            integer(point.attributes.idx) ?? 0,
            asShown(point.child('v')?.text ?? '', point.attributes.formatCode ?? code),
          ]),
      ),
  );
  // An outer level of categories names only the first point of each group, as a year does for its quarters.
  for (const group of groups) {
    let name = '';
    for (const [index, label] of points)
      points.set(index, `${(name = group.get(index) ?? name)} ${label}`.trim());
  }
  return points;
}

/** Dates and percentages are stored as bare numbers, and only their format tells what they are. */
function asShown(value: string, code: string | undefined): string {
  if (code === undefined || !value.trim() || !Number.isFinite(Number(value))) return value;
  const number = Number(Number(value).toPrecision(15));
  return /^general$/i.test(code)
    ? String(number)
    : format(code, number, { throws: false, invalid: value }).trim();
}
