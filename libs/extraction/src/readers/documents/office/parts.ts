import { posix } from 'node:path';
import { ExtractionError } from '../../../extraction-error.ts';
import { webAddress } from '../markdown/paragraph.ts';
import type { XmlPackage } from '../xml-package.ts';
import { XmlElement } from '../xml.ts';

interface Relation {
  /** The last word of its type, such as `header` or `chart`. */
  type: string;
  /** The name of a part, or an address outside the file. */
  target: string;
  isExternal: boolean;
}

/** One part of a docx or pptx, with the parts that it refers to. */
export class Part {
  readonly files: XmlPackage;
  readonly relations = new Map<string | undefined, Relation>();
  /** The related parts that have been loaded, by the id of their relation. */
  readonly related = new Map<string | undefined, Part>();
  root = new XmlElement('');

  constructor(files: XmlPackage) {
    this.files = files;
  }

  ofType(type: string): Part[] {
    return [...this.related].filter(([id]) => this.relations.get(id)?.type === type).map(([, part]) => part);
  }

  /** The name of the part that a relation leads to, unless it leads out of the file. */
  partName(id: string | undefined): string | undefined {
    const relation = this.relations.get(id);
    return relation?.isExternal ? undefined : relation?.target;
  }

  link(id: string | undefined): string | undefined {
    return webAddress(this.relations.get(id)?.target);
  }
}

/** Loads parts ahead, each once, so that the code that reads them need not wait for anything. */
export class PartLoader {
  readonly #files: XmlPackage;
  readonly #followedTypes: Set<string>;
  readonly #lastTypes: Set<string>;
  readonly #loaded = new Map<string, Part>();

  /**
   * Relations of the `followedTypes` are loaded along with the part that has them. So are those of the
   * `lastTypes`, but of the parts that they refer to in turn only with their theme.
   */
  constructor(files: XmlPackage, followedTypes: string[], lastTypes: string[] = []) {
    this.#lastTypes = new Set(lastTypes);
    this.#files = files;
    this.#followedTypes = new Set([...followedTypes, ...lastTypes]);
  }

  async mainPartName(usualName: string): Promise<string> {
    const { relations } = await this.withoutContent('');
    const named = [...relations.values()].find(({ type }) => type === 'officeDocument')?.target;
    const name = [named, usualName].find((it) => it && this.#files.archive.has(it));
    if (!name) throw new ExtractionError('unreadable');
    return name;
  }

  /** The part is not kept here, unlike those that it refers to, which other parts may share. */
  async load(name: string, part = new Part(this.#files)): Promise<Part> {
    part.root = await this.#files.root(name);
    return this.withoutContent(name, part);
  }

  /** Leaves the part's own XML unread, for a caller that streams it. */
  async withoutContent(name: string, part = new Part(this.#files)): Promise<Part> {
    const list = await this.#files.optionalRoot(
      posix.join(posix.dirname(name), '_rels', `${posix.basename(name)}.rels`),
    );
    for (const { attributes } of list.elements) {
      const { Id: id = '', Type = '', Target = '', TargetMode } = attributes;
      const [type, isExternal] = [posix.basename(Type), TargetMode === 'External'];
      const target = isExternal ? Target : this.#files.resolve(name, Target);
      part.relations.set(id, { type, target, isExternal });
      if (!isExternal && this.#followedTypes.has(type))
        part.related.set(id, await this.#shared(target, type));
    }
    return part;
  }

  async #shared(name: string, type: string): Promise<Part> {
    const known = this.#loaded.get(name);
    if (known) return known;
    // It is entered before it is loaded, because parts refer to each other in circles.
    const part = new Part(this.#files);
    this.#loaded.set(name, part);
    if (!this.#lastTypes.has(type)) return this.load(name, part);
    part.root = await this.#files.root(name);
    return new PartLoader(this.#files, ['theme']).withoutContent(name, part);
  }
}

/** The extensions of Office's formats that are read here. For any other, the file's fallback is. */
const KNOWN_EXTENSIONS = new Set(['wps', 'wpg', 'wpc', 'wp14', 'w14', 'a14']);

/** The children of the one branch of an `AlternateContent` that is to be read. */
export function chosenContent(alternatives: XmlElement): XmlElement[] {
  const choice = alternatives.child('Choice');
  const isKnown = choice?.attributes.Requires?.split(' ').every((it) => KNOWN_EXTENSIONS.has(it));
  return (isKnown ? choice : (alternatives.child('Fallback') ?? choice))?.elements ?? [];
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true' || attribute === 'on';
}
