import { ExtractionError } from '../../../extraction-error.ts';

/** A control word such as `\b0`, or a control symbol such as `\~`. */
export interface Control {
  word: string;
  value: number | undefined;
}

/** Text has one character for each byte, because its code page depends on the font in force. */
export type RtfNode = string | Control | Group;

/** Groups are read by recursion. */
const DEEPEST_NESTING = 400;
const TOKEN = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^])|([{}])|([^\\{}\r\n]+)|[\r\n]+/y;

export class Group {
  readonly nodes: RtfNode[] = [];

  /** Whether it starts with `\*`, which tells a reader that does not know the group to pass over it. */
  get isOptional(): boolean {
    return wordOf(this.nodes[0]) === '*';
  }

  /** The control word that says what the group holds. */
  get name(): string {
    return wordOf(this.nodes[this.isOptional ? 1 : 0]);
  }

  get groups(): Group[] {
    return this.nodes.filter((node) => node instanceof Group);
  }

  /** The text directly in the group, not decoded. */
  get text(): string {
    return this.nodes.filter((node) => typeof node === 'string').join('');
  }

  /** The value of the first such control word directly in the group. One without a value gives 1. */
  value(word: string): number | undefined {
    const control = this.nodes.find((node) => wordOf(node) === word) as Control | undefined;
    return control && (control.value ?? 1);
  }

  /** The groups of this name at any depth, apart from those inside one another. */
  findAll(name: string): Group[] {
    return this.groups.flatMap((group) => (group.name === name ? [group] : group.findAll(name)));
  }
}

/** What stands directly in a document's outermost group, each node as soon as it is whole. */
export function* documentNodes(rtf: string, onCutShort: () => void): Generator<RtfNode> {
  const open: Group[] = [];
  const token = new RegExp(TOKEN);
  token.lastIndex = rtf.indexOf('{') + 1;
  for (let match = token.exec(rtf); match; match = token.exec(rtf)) {
    const [, word, digits, hex, symbol, brace, text] = match;
    let node: RtfNode | undefined = hex ? String.fromCharCode(parseInt(hex, 16)) : text;
    if (word === 'bin') {
      const start = token.lastIndex;
      token.lastIndex = Math.min(rtf.length, start + Math.max(0, Number(digits ?? 0)));
      node = Buffer.from(rtf.slice(start, token.lastIndex), 'latin1').toString('hex');
    } else if (word) node = { word, value: digits === undefined ? undefined : Number(digits) };
    else if (symbol)
      node = '\\{}'.includes(symbol)
        ? symbol
        : { word: /[\r\n]/.test(symbol) ? 'par' : symbol, value: undefined };
    else if (brace === '{' && open.push(new Group()) > DEEPEST_NESTING)
      throw new ExtractionError('too_large');
    // Some programs close the document too early and go on writing.
    else if (brace === '}' && !(node = open.pop()) && !rtf.includes('}', token.lastIndex)) return;
    if (node === undefined) continue;
    const nodes = open.at(-1)?.nodes;
    const last = nodes?.at(-1);
    if (!nodes) yield node;
    else if (typeof node === 'string' && typeof last === 'string') nodes[nodes.length - 1] = last + node;
    else nodes.push(node);
  }
  onCutShort();
  for (let inner = open.pop(); inner; inner = open.pop()) {
    if (open.length === 0) yield inner;
    else open.at(-1)?.nodes.push(inner);
  }
}

export function wordOf(node: RtfNode | undefined): string {
  return typeof node === 'object' && 'word' in node ? node.word : '';
}
