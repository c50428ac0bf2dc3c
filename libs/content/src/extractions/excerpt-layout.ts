import type { Excerpt, Section } from '#excerpt';

/** An excerpt without its text, which is stored in one piece beside it so that its start can be loaded alone. */
export interface ExcerptLayout extends Omit<Excerpt, 'sections'> {
  sections: (Omit<Section, 'text'> & { chars: number })[];
}

export function layoutOf({ sections, ...rest }: Excerpt): ExcerptLayout {
  return { ...rest, sections: sections.map(({ text, ...section }) => ({ ...section, chars: text.length })) };
}

/** Given only the start of the text, gives the excerpt as far as that goes. */
export function excerptOf(layout: ExcerptLayout, text: string): Excerpt {
  const sections: Section[] = [];
  let start = 0;
  for (const { chars, ...section } of layout.sections) {
    if (start >= text.length && chars > 0) return { ...layout, sections, hasMoreSections: true };
    const end = start + chars;
    sections.push({
      ...section,
      text: text.slice(start, end),
      complete: section.complete && end <= text.length,
    });
    start = end;
  }
  return { ...layout, sections };
}
