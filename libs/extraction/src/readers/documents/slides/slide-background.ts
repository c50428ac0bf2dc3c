import { isSameColour, WHITE } from '../markdown/colours.ts';
import type { Part } from '../office/parts.ts';
import { colourOf } from './slide-text.ts';

/** The first of a theme's backgrounds, which is a plain colour. */
const PLAIN_BACKGROUND = '1001';

/** The colour of a slide that has its theme's own background colour, `bg1`. Undefined for any other slide. */
export function backgroundOf(slide: Part): string | undefined {
  const [layout] = slide.ofType('slideLayout');
  const [master] = layout?.ofType('slideMaster') ?? [];
  const parts = [slide, layout, master].filter((part) => part !== undefined);
  const [theme] = master?.ofType('theme') ?? [];
  const ownMapping = (part?: Part) => part?.root.child('clrMapOvr')?.child('overrideClrMapping');
  const mapping = ownMapping(slide) ?? ownMapping(layout) ?? master?.root.child('clrMap');
  const stated = theme?.root.find('clrScheme')?.child(mapping?.attributes.bg1 ?? 'lt1')
    ?.elements[0]?.attributes;
  const colour = theme ? (stated?.lastClr ?? stated?.val) : WHITE;

  const [fill] = parts.map(({ root }) => root.child('cSld')?.child('bg')).find(Boolean)?.elements ?? [];
  if (!fill) return isSameColour(colour, WHITE) ? WHITE : undefined;
  const own = colourOf(fill.attributes.idx === PLAIN_BACKGROUND ? fill : fill.child('solidFill'));
  return own === 'bg1' || isSameColour(own, colour) ? colour : undefined;
}
