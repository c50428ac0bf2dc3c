import { BLACK, visibilityOf, WHITE } from '../markdown/colours.ts';
import type { TextStyle } from '../markdown/paragraph.ts';
import type { Change } from '../markdown/tracked-changes.ts';
import type { DocFile } from './doc-file.ts';
import { Properties, PROPERTY } from './doc-properties.ts';
import type { StoredParagraph } from './doc-text.ts';
import { Cursor, terminatedText } from './records.ts';

interface Style {
  base: number;
  heading: number | undefined;
  paragraph: Buffer;
  character: Buffer;
}

interface ParagraphLook {
  properties: Properties;
  /** What its characters have unless they say otherwise. */
  characters: Properties;
  heading: number | undefined;
}

const PARAGRAPH_STYLE = 1;
/** The built-in styles 1 to 9 are the headings. */
const [LAST_HEADING, TITLE] = [9, 62];
const LONGEST_STYLE_CHAIN = 20;
const FONT_NAME_OFFSET = 39;
/** The colours of Word's old palette that text is hidden with. Any other counts as not known. */
const PALETTE = new Map([
  [1, BLACK],
  [7, 'ffff00'],
  [8, WHITE],
]);
const AUTOMATIC = 0xff;
const NONE = Buffer.alloc(0);

/** Works out how the paragraphs and characters of a doc look, from its styles, fonts and authors. */
export class DocStyles {
  readonly fonts: string[] = [];
  readonly #data: Buffer;
  readonly #styles: (Style | undefined)[] = [];
  readonly #resolved = new Map<number, ParagraphLook>();
  readonly #authors: string[] = [];

  constructor(file: DocFile) {
    this.#data = file.data;
    const sheet = new Cursor(file.table('styles'));
    const header = sheet.isAtEnd ? Buffer.alloc(4) : sheet.bytes(sheet.number(2));
    while (!sheet.isAtEnd && this.#styles.length < header.readUInt16LE(0)) {
      const stored = sheet.bytes(sheet.number(2));
      this.#styles.push(stored.length > 0 ? readStyle(stored, header.readUInt16LE(2)) : undefined);
    }
    for (const fonts = new Cursor(file.table('fonts'), 4); !fonts.isAtEnd;) {
      this.fonts.push(terminatedText(fonts.bytes(fonts.number(1)).subarray(FONT_NAME_OFFSET)));
    }
    for (const authors = new Cursor(file.table('changeAuthors'), 6); !authors.isAtEnd;)
      this.#authors.push(authors.string());
  }

  paragraph({ style, changes }: StoredParagraph): ParagraphLook {
    const named = this.#resolved.get(style) ?? this.#resolve(style);
    let properties = named.properties.with(changes);
    for (const code of [PROPERTY.moreProperties, PROPERTY.tableProperties]) {
      const offset = properties.number(code);
      if (offset !== undefined)
        properties = properties.with(
          this.#data.subarray(offset + 2, offset + 2 + this.#data.readUInt16LE(offset)),
        );
    }
    const level = properties.number(PROPERTY.outlineLevel) ?? LAST_HEADING;
    return {
      properties,
      characters: named.characters,
      heading: level < LAST_HEADING ? level + 1 : named.heading,
    };
  }

  characters(changes: Buffer, inherited: Properties): Properties {
    const direct = inherited.with(changes);
    const style = direct.number(PROPERTY.characterStyle);
    if (style === undefined) return direct;
    return this.#chain(style)
      .reduce((all, { character }) => all.with(character), inherited)
      .with(changes);
  }

  /** `page` is the colour behind text that has no shading, if it is known. */
  textStyle(
    characters: Properties,
    paragraph: Properties,
    page: string | undefined,
    hasBackdrop: boolean,
  ): TextStyle {
    const marked = characters.number(PROPERTY.highlight);
    const highlight = marked ? (PALETTE.get(marked) ?? 'other') : undefined;
    const stated = characters.bytes(PROPERTY.colour);
    const colour = stated ? colourOf(stated) : PALETTE.get(characters.number(PROPERTY.paletteColour) ?? 0);
    const shading =
      shadingOf(characters, PROPERTY.shading, PROPERTY.oldShading) ??
      shadingOf(paragraph, PROPERTY.paragraphShading, PROPERTY.oldParagraphShading);
    return {
      bold: characters.isOn(PROPERTY.bold),
      italic: characters.isOn(PROPERTY.italic),
      struck: characters.isOn(PROPERTY.struck) || characters.isOn(PROPERTY.doublyStruck),
      hidden: characters.isOn(PROPERTY.hidden),
      ...visibilityOf(colour ?? (highlight && BLACK), highlight ?? shading, page, hasBackdrop),
      shift: ([undefined, 'super', 'sub'] as const)[characters.number(PROPERTY.shift) ?? 0],
      font: this.fonts[characters.number(PROPERTY.font) ?? -1],
      change: this.#change(characters),
    };
  }

  #change(characters: Properties): Change | undefined {
    const author = (code: number) =>
      this.#authors[characters.number(code) ?? characters.number(PROPERTY.insertedBy) ?? -1];
    if (characters.isOn(PROPERTY.deleted)) return { kind: 'deleted', author: author(PROPERTY.deletedBy) };
    return characters.isOn(PROPERTY.inserted)
      ? { kind: 'inserted', author: author(PROPERTY.insertedBy) }
      : undefined;
  }

  #resolve(number: number): ParagraphLook {
    const look: ParagraphLook = {
      properties: new Properties(),
      characters: new Properties(),
      heading: this.#styles[number]?.heading,
    };
    for (const { paragraph, character } of this.#chain(number)) {
      look.properties = look.properties.with(paragraph);
      look.characters = look.characters.with(character);
    }
    this.#resolved.set(number, look);
    return look;
  }

  /** A style, after those that it is based on. */
  #chain(number: number): Style[] {
    const chain: Style[] = [];
    for (
      let style = this.#styles[number];
      style && chain.length < LONGEST_STYLE_CHAIN;
      style = this.#styles[style.base]
    ) {
      chain.unshift(style);
    }
    return chain;
  }
}

function readStyle(stored: Buffer, headerBytes: number): Style {
  const [builtIn, kind] = [stored.readUInt16LE(0) & 0xfff, stored.readUInt16LE(2)];
  const cursor = new Cursor(stored, headerBytes);
  cursor.bytes(cursor.number(2) * 2 + 2);
  const next = () => {
    if (cursor.isAtEnd) return NONE;
    const part = cursor.bytes(cursor.number(2));
    cursor.bytes(part.length % 2);
    return part;
  };
  const paragraph = (kind & 0xf) === PARAGRAPH_STYLE ? next().subarray(2) : NONE;
  const heading = builtIn === TITLE ? 1 : builtIn >= 1 && builtIn <= LAST_HEADING ? builtIn : undefined;
  return { base: kind >> 4, heading, paragraph, character: next() };
}

function colourOf(bytes: Buffer): string | undefined {
  return bytes[3] === AUTOMATIC ? undefined : bytes.toString('hex', 0, 3);
}

/** A shading has the colour of its pattern, the colour behind that, and the pattern's number. */
function shadingOf(properties: Properties, code: number, oldCode: number): string | undefined {
  const shading = properties.bytes(code);
  if (!shading) return properties.isOn(oldCode) ? 'other' : undefined;
  return shading[8] === 0 ? colourOf(shading.subarray(4)) : 'other';
}
