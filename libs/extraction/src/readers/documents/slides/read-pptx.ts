import type { Reader } from '../../reader.ts';
import { commentText } from '../markdown/findings.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { EMU_PER_POINT } from '../office/graphics.ts';
import { isTrue, PartLoader, type Part } from '../office/parts.ts';
import { openPackage, type XmlPackage } from '../xml-package.ts';
import { integer } from '../xml.ts';
import { DeckWriter, type Shape } from './deck-writer.ts';
import { backgroundOf } from './slide-background.ts';
import { noteBodies, shapesOf } from './slide-shapes.ts';
import { plainText, writeTextBody } from './slide-text.ts';

const SLIDE_RELATIONS = ['slideLayout', 'notesSlide', 'comments', 'chart', 'diagramData'];
/** A master refers to all of its layouts, which need not be read. */
const ONLY_THEME_FROM = ['slideMaster'];

export const readPptx: Reader = (source, limits) => openPackage(source, limits, deckText);

async function* deckText(files: XmlPackage): AsyncGenerator<string> {
  const lists = new PartLoader(files, ['commentAuthors', 'authors']);
  const presentation = await lists.load(await lists.mainPartName('ppt/presentation.xml'));
  const authors = authorsOf(presentation);
  const deck = new DeckWriter(files.findings);
  const { cx, cy } = presentation.root.child('sldSz')?.attributes ?? {};
  const [right, bottom] = [cx, cy].map((side) => (integer(side) ?? 0) / EMU_PER_POINT);
  if (right && bottom) deck.page = { left: 0, top: 0, right, bottom };

  const loader = new PartLoader(files, SLIDE_RELATIONS, ONLY_THEME_FROM);
  const templates = new Map<Part, Shape[]>();
  for (const { attributes } of presentation.root.child('sldIdLst')?.elements ?? []) {
    const slide = await loader.load(presentation.partName(attributes.id) ?? '');
    const shown = templatesShownOn(slide);
    for (const template of shown) {
      if (!templates.has(template)) templates.set(template, shapesOf(template, { withPlaceholders: false }));
    }
    yield deck.write({
      isHidden: !isTrue(slide.root.attributes.show ?? '1'),
      shapes: shapesOf(slide),
      background: backgroundOf(slide),
      templateShapes: shown.flatMap((template) => templates.get(template) ?? []),
      isAnimated: slide.root.child('timing')?.find('spTgt') !== undefined,
      notes: () => slide.ofType('notesSlide').map(notesText).join(''),
      comments: commentsOn(slide, authors),
    });
  }
  for (const { kind, text, isHidden } of [...templates.values()].flat()) {
    if (kind === 'text' && !isHidden) deck.addFooter(text);
  }
  yield deck.end();
}

/** The layout and the master, where their own shapes show on the slide. */
function templatesShownOn(part: Part): Part[] {
  if (!isTrue(part.root.attributes.showMasterSp ?? '1')) return [];
  const [layout] = part.ofType('slideLayout');
  if (!layout) return [];
  return isTrue(layout.root.attributes.showMasterSp ?? '1')
    ? [layout, ...layout.ofType('slideMaster')]
    : [layout];
}

function notesText(part: Part): string {
  return TextFlow.textOf((flow) => {
    for (const body of noteBodies(part)) writeTextBody(body, flow, { part });
  });
}

function authorsOf(presentation: Part): Map<string | undefined, string | undefined> {
  const authors = [...presentation.related.values()].flatMap(({ root }) => root.elements);
  return new Map(authors.map(({ attributes }) => [attributes.id, attributes.name]));
}

function commentsOn(slide: Part, authors: ReturnType<typeof authorsOf>): string[] {
  return slide
    .ofType('comments')
    .flatMap(({ root }) => root.childrenNamed('cm'))
    .flatMap((comment) => [comment, ...comment.findAll('reply')])
    .map((it) =>
      commentText(
        authors.get(it.attributes.authorId),
        it.child('text')?.text ?? plainText(it.child('txBody')),
      ),
    );
}
