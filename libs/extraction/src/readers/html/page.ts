import type { PageTraits } from './appearance.ts';
import type { PictureFinder } from './embedded.ts';
import { reversedListLengths } from './numbering.ts';
import { StyleSheet } from './style-sheet.ts';

/** What the file around a page, such as a book, adds to it. */
export interface Surroundings {
  picture?: PictureFinder;
  styleSheet?: (address: string) => string | undefined;
  omitsTitle?: boolean;
}

/** What must be known of a whole page before its first element is written. */
export interface Page extends PageTraits, Surroundings {
  styles: StyleSheet;
  reversedLengths: Map<number, number>;
}

/** Comments and the like are matched too, so that a style sheet inside one of them is passed over. */
const STYLES =
  /<!--[^]*?(?:-->|$)|<(style|script|noscript|template)\b([^<>]*)(?<!\/)>([^]*?)(?:<\/\1|$)|<link\b[^<>]*>/gi;

/** Tailwind and Bootstrap strike text out by these classes, and their style sheets are seldom in the file. */
const COMMON_CLASSES = '.line-through, .text-decoration-line-through { text-decoration: line-through }';

/** A style sheet applies to all of a page wherever it stands, so they are all collected first. */
export function surveyPage(html: string, surroundings: Surroundings): Page {
  const styles = new StyleSheet();
  const added = new Set<string>();
  const traits: PageTraits = { hasScripts: false, lacksStyles: false };
  for (const [found, tag = '', attributes = '', content = ''] of html.matchAll(STYLES)) {
    const name = tag.toLowerCase();
    traits.hasScripts ||= name === 'script';
    if (/media\s*=\s*["']?print/i.test(name ? attributes : found)) continue;
    if (name === 'style') {
      // Generated pages repeat a style sheet beside each thing that uses it.
      if (!added.has(content)) styles.add(content);
      added.add(content);
      traits.lacksStyles ||= content.includes('@import');
    } else if (/^<link[^]*stylesheet/i.test(found)) {
      const css = surroundings.styleSheet?.(/href\s*=\s*["']([^"']*)/i.exec(found)?.[1] ?? '');
      if (css === undefined) traits.lacksStyles = true;
      else styles.add(css);
    }
  }
  // A script can add styles of its own.
  traits.lacksStyles ||= traits.hasScripts;
  if (traits.lacksStyles) styles.add(COMMON_CLASSES);
  return { ...surroundings, ...traits, styles, reversedLengths: reversedListLengths(html) };
}
