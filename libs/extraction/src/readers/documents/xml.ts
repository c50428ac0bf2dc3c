import { Parser } from 'htmlparser2';
import { ExtractionError } from '../../extraction-error.ts';

/** Elements are read by recursion. Tables nested fifty deep still stay below this. */
const DEEPEST_NESTING = 400;

export type XmlNode = XmlElement | string;

/** Names of elements and attributes have no namespace prefix, because each program may choose its own. */
export class XmlElement {
  readonly name: string;
  readonly attributes: Partial<Record<string, string>> = {};
  readonly children: XmlNode[] = [];

  constructor(name: string) {
    this.name = name;
  }

  get elements(): XmlElement[] {
    return this.children.filter((node) => typeof node !== 'string');
  }

  /** All the text inside, at any depth. */
  get text(): string {
    let text = '';
    for (const node of this.children) text += typeof node === 'string' ? node : node.text;
    return text;
  }

  child(name: string): XmlElement | undefined {
    for (const node of this.children) if (typeof node !== 'string' && node.name === name) return node;
    return undefined;
  }

  childrenNamed(name: string): XmlElement[] {
    return this.elements.filter((element) => element.name === name);
  }

  /** Office keeps most properties as the `val` of a child element. */
  value(name: string): string | undefined {
    return this.child(name)?.attributes.val;
  }

  /** The first element of this name at any depth. */
  find(name: string): XmlElement | undefined {
    for (const node of this.children) {
      if (typeof node === 'string') continue;
      const found = node.name === name ? node : node.find(name);
      if (found) return found;
    }
    return undefined;
  }

  /** The elements of this name at any depth, apart from those inside one another. */
  findAll(name: string): XmlElement[] {
    return this.elements.flatMap((element) => (element.name === name ? [element] : element.findAll(name)));
  }
}

/** Builds elements from XML that comes in pieces. It expands no declared entities and fetches nothing. */
export class XmlReader {
  /** Whether an element was found without its end tag. */
  isDamaged = false;
  readonly #open: XmlElement[] = [];
  #finished: XmlElement[] = [];
  /** How many of the open elements hand their children over instead of keeping them. */
  #streamedDepth = 0;
  readonly #parser: Parser;

  /**
   * An element that `isStreamed` keeps no children: each is handed over as soon as it ends, and the empty
   * element follows them. That way a long body is never in memory as a whole.
   */
  constructor(isStreamed: (element: XmlElement) => boolean = () => false) {
    const open = this.#open;
    let current = new XmlElement('');
    const onopentagname = (name: string) => {
      const parent = open.at(-1);
      if (parent && this.#streamedDepth === open.length - 1 && isStreamed(parent)) this.#streamedDepth++;
      current = new XmlElement(localName(name));
      if (open.length > this.#streamedDepth) parent?.children.push(current);
      if (open.push(current) > DEEPEST_NESTING) throw new ExtractionError('too_large');
    };
    const onattribute = (name: string, value: string) => {
      // Of `id` and `r:id`, the second is the one that refers to something.
      if (!name.includes(':')) current.attributes[name] ??= value;
      else if (!name.startsWith('xmlns:')) current.attributes[localName(name)] = value;
    };
    const ontext = (text: string) => {
      if (open.length > this.#streamedDepth) open.at(-1)?.children.push(text);
    };
    const onclosetag = (_name: string, isImplied: boolean) => {
      const element = open.pop();
      if (!element) return;
      if (isImplied && (element !== current || element.children.length > 0)) this.isDamaged = true;
      if (open.length > this.#streamedDepth) return;
      this.#streamedDepth = open.length;
      this.#finished.push(element);
    };
    this.#parser = new Parser({ onopentagname, onattribute, ontext, onclosetag }, { xmlMode: true });
  }

  /** Gives the elements that this piece finished. */
  write(xml: string): XmlElement[] {
    this.#parser.write(xml);
    return this.#take();
  }

  end(xml?: string): XmlElement[] {
    this.#parser.end(xml);
    return this.#take();
  }

  #take(): XmlElement[] {
    const finished = this.#finished;
    this.#finished = [];
    return finished;
  }
}

/** A whole number in an attribute, or undefined if it holds anything else. */
export function integer(attribute: string | undefined): number | undefined {
  return attribute !== undefined && /^\s*-?\d{1,12}\s*$/.test(attribute) ? Number(attribute) : undefined;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
