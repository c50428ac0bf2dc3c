import type { Change } from '../markdown/tracked-changes.ts';
import type { XmlPackage } from '../xml-package.ts';
import type { XmlElement } from '../xml.ts';
import { OdfLists } from './lists.ts';
import { isColoured, OdfStyles, type Format } from './styles.ts';

export const STYLE_HOLDERS = new Set(['font-face-decls', 'styles', 'automatic-styles']);

/** What all the text of one odt or odp shares. */
export interface OdfFile {
  files: XmlPackage;
  styles: OdfStyles;
  lists: OdfLists;
  masterPages: XmlElement[];
  /** The properties of each page layout, by its name. */
  pageLayouts: Map<string | undefined, XmlElement | undefined>;
  /** The content of embedded charts and formulas, by the name of their folder. */
  objects: Map<string, XmlElement>;
  /** Tracked changes by id. A deletion keeps the blocks that were deleted. */
  changes: Map<string | undefined, { change: Change; deleted: XmlElement[] }>;
  /** The tracked changes that have begun and not yet ended. */
  openChanges: Map<string | undefined, Change>;
  /** What the controls of a form show, by id. */
  controls: Map<string | undefined, string>;
  /** Whether a picture or shape has been met that white text could be standing on. */
  hasBackdrop: boolean;
  hasPageColour: boolean;
  /** The Markdown of blocks that stand apart from the body, such as those of a cell or a text box. */
  textOf(blocks: XmlElement[], context: OdfContext): string;
}

/** Where in the file some text stands. */
export interface OdfContext {
  file: OdfFile;
  format?: Format;
  /** The colour behind the text, if it is known. */
  background?: string | undefined;
  isInMargin?: boolean;
  isInCell?: boolean;
  /** On a slide the places of all shapes are known, so `background` holds for the text of a shape too. */
  isOnSlide?: boolean;
}

export async function openOdfFile(files: XmlPackage, textOf: OdfFile['textOf']): Promise<OdfFile> {
  const styles = new OdfStyles();
  const root = await files.optionalRoot('styles.xml');
  for (const holder of root.elements) if (STYLE_HOLDERS.has(holder.name)) styles.add(holder);
  return {
    files,
    styles,
    lists: new OdfLists(styles),
    masterPages: root.child('master-styles')?.childrenNamed('master-page') ?? [],
    pageLayouts: new Map(root.findAll('page-layout').map((it) => [it.attributes.name, it.elements[0]])),
    objects: new Map(),
    changes: new Map(),
    openChanges: new Map(),
    controls: new Map(),
    hasBackdrop: false,
    hasPageColour: root.findAll('page-layout-properties').some(isColoured),
    textOf,
  };
}

/** Loads the objects that some elements embed, so that reading those elements need not wait. */
export async function loadObjects(elements: XmlElement[], { files, objects }: OdfFile): Promise<void> {
  for (const element of elements) {
    if (!element.find('object')) continue;
    for (const { attributes } of element.findAll('object')) {
      const { href = '' } = attributes;
      if (!objects.has(href))
        objects.set(href, await files.optionalRoot(files.resolve('', `${href}/content.xml`)));
    }
  }
}
