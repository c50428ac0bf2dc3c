// Pictures, charts and SmartArt are stored in the same way in Word and PowerPoint files.
import type { Crop, StoredPicture } from '../../reader.ts';
import { oneLine } from '../markdown/findings.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { integer, type XmlElement } from '../xml.ts';
import { chartTables, chartTitle } from './charts.ts';
import { isTrue, type Part } from './parts.ts';

export const EMU_PER_POINT = 12_700;
/** Shares are given in thousandths of a percent. */
const WHOLE = 100_000;
const DEEPEST_DIAGRAM = 20;

/** `properties` is a `docPr` or `cNvPr`. */
export function alternativeText(properties: XmlElement | undefined): string {
  const { title, descr } = properties?.attributes ?? {};
  return oneLine([...new Set([title, descr])].filter(Boolean).join(': '));
}

export function isMarkedDecorative(properties: XmlElement | undefined): boolean {
  return isTrue(properties?.find('decorative')?.attributes.val);
}

/** The picture in the `blipFill` inside an element, if it can be shown. */
export function storedPicture(holder: XmlElement, part: Part): StoredPicture | undefined {
  const cut = holder.find('srcRect')?.attributes;
  const share = (side: string) => Math.max(0, integer(cut?.[side]) ?? 0) / WHOLE;
  const crop: Crop = { left: share('l'), top: share('t'), right: share('r'), bottom: share('b') };
  return part.files.picture(part.partName(holder.find('blip')?.attributes.embed), crop);
}

/** The name and the content of a chart or SmartArt in a `graphicData`. Undefined for any other graphic. */
export function chartOrDiagram(
  graphic: XmlElement,
  part: Part,
): { name: string; markdown: string } | undefined {
  const chart = graphic.child('chart');
  if (chart) {
    const root = part.related.get(chart.attributes.id)?.root;
    const [title, markdown] = root ? [chartTitle(root), chartTables(root)] : [];
    if (!markdown) part.files.findings.warn('not_read', 'The values of a chart were not read.');
    return { name: title ? `Chart: ${title}` : 'Chart', markdown: markdown ?? '' };
  }
  const diagram = graphic.child('relIds');
  if (!diagram) return undefined;
  const data = part.related.get(diagram.attributes.dm)?.root;
  return { name: 'Diagram', markdown: data ? diagramList(data) : '' };
}

/** SmartArt is a tree of texts, which an organisation chart shows as who reports to whom. */
function diagramList(data: XmlElement): string {
  const points = new Map(data.findAll('pt').map((point) => [point.attributes.modelId, point]));
  const links = data
    .findAll('cxn')
    .map(({ attributes }) => attributes)
    .filter(({ type = 'parOf' }) => type === 'parOf')
    .sort((a, b) => (integer(a.srcOrd) ?? 0) - (integer(b.srcOrd) ?? 0));
  const children = Map.groupBy(links, ({ srcId }) => srcId);
  return TextFlow.textOf((flow) => {
    const write = (id: string | undefined, depth: number) => {
      const point = points.get(id);
      if (!point || depth > DEEPEST_DIAGRAM) return;
      points.delete(id);
      const text = oneLine(
        point
          .findAll('p')
          .map((line) =>
            line
              .findAll('t')
              .map((run) => run.text)
              .join(''),
          )
          .join(' '),
      );
      flow.writeParagraph(text, { label: '-', depth });
      for (const { destId } of children.get(id) ?? [])
        write(destId, point.attributes.type === 'doc' ? 0 : depth + 1);
    };
    write([...points].find(([, point]) => point.attributes.type === 'doc')?.[0], 0);
    for (const id of points.keys()) write(id, 0);
  });
}

export function hasArrow(shape: XmlElement): boolean {
  const ends = ['headEnd', 'tailEnd'].map((name) => shape.find(name)?.attributes.type ?? 'none');
  return ends.some((type) => type !== 'none') || /arrow/i.test(shape.find('prstGeom')?.attributes.prst ?? '');
}
