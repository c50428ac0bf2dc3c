import { centreOf, type Extent, firstPassing, MIDDLE_OF_LETTERS, overlapOf, type Span } from '../geometry.ts';
import { splitPhrase } from '../phrases.ts';
import type { Row } from '../rows.ts';
import type { Box, Ruling } from '../ruling.ts';

/** A straight line at the position `at`, which runs from `from` to `to` along the other axis. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

/** What a page draws between its cells, with the pieces of each line joined. Each list is sorted by `at`. */
export interface Borders {
  level: Rule[];
  upright: Rule[];
  /** The upper and lower edges of shaded areas. They part rows, but are too irregular to show columns. */
  shading: Rule[];
  drawings: Box[];
}

/** Lines that come this many points close to each other are meant to meet. */
export const TOUCHING = 2.5;
/** Pieces of one line differ by up to this many points in position, as their thickness does. */
const SAME_LINE = 1.2;
/** Anything shorter, in points, is a corner piece, a tick or part of a glyph. */
const MIN_RULE_LENGTH = 5;
/** A page with more lines or boxes than this is a map or a drawing. It also bounds the work. */
const MAX_RULES = 1500;
/** A border parts two rows if it runs under this share of the table's width. */
const MIN_RULE_COVERAGE = 0.9;
/** The line that shows which columns a heading spans is within this many ems below its baseline. */
const UNDERLINE_DEPTH = 1.1;
const WHITE = 0xffffff;

export function bordersOf({ lines, fills, drawings }: Ruling): Borders {
  const level: Rule[] = [];
  const upright: Rule[] = [];
  for (const { left, right, top, bottom } of lines) {
    if (right - left >= bottom - top) level.push({ at: (top + bottom) / 2, from: left, to: right });
    else upright.push({ at: (left + right) / 2, from: top, to: bottom });
  }
  return { level: joinPieces(level), upright: joinPieces(upright), shading: shadingEdges(fills), drawings };
}

export function middleOf({ baseline, size }: Span): number {
  return baseline - MIDDLE_OF_LETTERS * size;
}

/** The rules whose position is between `low` and `high`. */
export function rulesWithin(rules: Rule[], low: number, high: number): Rule[] {
  return rules.slice(
    firstPassing(rules, ({ at }) => at > low),
    firstPassing(rules, ({ at }) => at >= high),
  );
}

/** The share of a stretch that rules run along, from 0 to 1. */
export function coverage(rules: Rule[], { left, right }: Extent): number {
  let [covered, reach] = [0, left];
  for (const { from, to } of rules.toSorted((a, b) => a.from - b.from)) {
    covered += overlapOf({ left: reach, right }, { left: from, right: to });
    reach = Math.max(reach, to);
  }
  return covered / (right - left);
}

/** Whether a line or the edge of a shaded area runs between two lines of text, all across `width`. */
export function isRuledBetween(
  [upper]: Row,
  [lower]: Row,
  width: Extent,
  { level, shading }: Borders,
): boolean {
  const [top, bottom] = [middleOf(upper), middleOf(lower)];
  return [level, shading].some(
    (rules) => coverage(rulesWithin(rules, top, bottom), width) > MIN_RULE_COVERAGE,
  );
}

/** The line that is drawn just below a phrase. */
export function underlineOf(span: Span, { level }: Borders): Rule | undefined {
  return rulesWithin(level, middleOf(span), span.baseline + UNDERLINE_DEPTH * span.size).find(
    ({ from, to }) => from < centreOf(span) && centreOf(span) < to,
  );
}

/** Cuts phrases wherever an upright line runs between two of their words. */
export function cutAtBorders(phrases: Span[], { upright }: Borders, rightToLeft: boolean): Span[] {
  if (upright.length === 0) return phrases;
  return phrases.flatMap((phrase) => {
    const middle = middleOf(phrase);
    const crossing = rulesWithin(upright, phrase.left, phrase.right).filter(
      ({ from, to }) => from < middle && middle < to && to - from > phrase.size,
    );
    if (crossing.length === 0) return phrase;
    const isCut = (before: Span, after: Span) =>
      crossing.some(({ at }) => at > before.right - SAME_LINE && at < after.left + SAME_LINE);
    return splitPhrase(phrase, isCut, rightToLeft);
  });
}

function joinPieces(pieces: Rule[]): Rule[] {
  const inLine: Rule[][] = [];
  for (const piece of pieces.sort((a, b) => a.at - b.at)) {
    const group = inLine.at(-1);
    if (group?.[0] && piece.at - group[0].at < SAME_LINE) group.push(piece);
    else inLine.push([piece]);
  }
  const rules = inLine.flatMap((group) => {
    const at = group[0]?.at ?? 0;
    const joined: Rule[] = [];
    for (const { from, to } of group.sort((a, b) => a.from - b.from)) {
      const last = joined.at(-1);
      if (last && from - last.to < TOUCHING) last.to = Math.max(last.to, to);
      else joined.push({ at, from, to });
    }
    return joined.filter(({ from, to }) => to - from >= MIN_RULE_LENGTH);
  });
  return rules.length > MAX_RULES ? [] : rules;
}

/** Word shades a cell, and then each line of its text again. Only the first of these boxes is the cell. */
function shadingEdges(fills: Ruling['fills']): Rule[] {
  const edges: Rule[] = [];
  let cell: Ruling['fills'][number] | undefined;
  for (const fill of fills) {
    if (fill.colour === WHITE || (cell?.colour === fill.colour && contains(cell, fill))) continue;
    cell = fill;
    for (const at of [fill.top, fill.bottom]) edges.push({ at, from: fill.left, to: fill.right });
  }
  return joinPieces(edges);
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    inner.left > outer.left - SAME_LINE &&
    inner.right < outer.right + SAME_LINE &&
    inner.top > outer.top - SAME_LINE &&
    inner.bottom < outer.bottom + SAME_LINE
  );
}
