import { struck } from '../../../marks.ts';
import { shiftDigits, type Shift } from '../../shift-digits.ts';
import type { Findings } from './findings.ts';
import { drawnText } from './symbol-fonts.ts';
import type { Role, TextFlow } from './text-flow.ts';
import { trackedLine, type Change } from './tracked-changes.ts';

export interface TextStyle {
  bold?: boolean | undefined;
  italic?: boolean | undefined;
  struck?: boolean | undefined;
  code?: boolean | undefined;
  hidden?: boolean | undefined;
  /** It has the colour of the page, but something else may lie behind it. */
  mayBeHidden?: boolean | undefined;
  shift?: Shift | undefined;
  font?: string | undefined;
  link?: string | undefined;
  change?: Change | undefined;
}

interface Run {
  text: string;
  style: TextStyle;
}

const around = (mark: string) => (text: string) => wrap(text, (words) => mark + words + mark);

/** From the outermost mark to the innermost. */
const MARKS: [keyof TextStyle, (text: string, style: TextStyle) => string][] = [
  ['link', (text, { link }) => wrap(text, (words) => (words === link ? words : `[${words}](${link ?? ''})`))],
  ['struck', (text) => text.split('\n').map(struck).join('\n')],
  ['bold', around('**')],
  ['italic', around('*')],
  ['code', around('`')],
  ['shift', (text, { shift }) => shifted(text, shift ?? 'super')],
];

/** A raised letter that is an exponent, as in 2^n. The e, a and o of 2e, 2a and 2o end ordinal numbers. */
const EXPONENT = /^(?:[-−]?\d*[i-nt-z](?:[-−+]\d+)?)$/;

/** Collects the runs of one paragraph, in any format, and writes them with the marks that all formats share. */
export class Paragraph {
  readonly #findings: Findings;
  #runs: Run[] = [];
  #comments: string[] = [];
  #attached: string[] = [];
  #needsSpace = false;
  #endsHidden = false;

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  /** Whether any text is left once tracked changes are accepted. */
  get hasText(): boolean {
    return this.#runs.some(({ text, style }) => style.change?.kind !== 'deleted' && text.trim());
  }

  get isAllDeleted(): boolean {
    return !this.hasText && this.#runs.some(({ text }) => text.trim());
  }

  add(text: string, style: TextStyle = {}): void {
    if (!text) return;
    if (this.#needsSpace && /^[\p{L}\p{N}]/u.test(text))
      this.#runs.push({ text: ' ', style: { change: style.change } });
    this.#needsSpace = false;
    if (!style.hidden) {
      if (style.mayBeHidden && text.trim() && style.change?.kind !== 'deleted')
        this.#findings.whiteText(text);
      this.#runs.push({ text: drawnText(text, style.font), style });
      this.#endsHidden &&= text.trim() === '';
    } else if (text.trim() && style.change?.kind !== 'deleted' && !this.#endsHidden) {
      this.#runs.push({ text: this.#findings.hiddenText(), style: {} });
      this.#endsHidden = true;
    }
  }

  /**
   * Adds what stands for a picture, a note or an object. `mark` is not called for one that is hidden or
   * deleted, so that it takes no number. `what` names it in a tracked line.
   */
  addMark(what: string, { hidden, change }: TextStyle, mark: () => string): void {
    const text = hidden || change?.kind === 'deleted' ? `(${what})` : mark();
    if (!text) return;
    // A note's mark clings to its word, and any other stands apart.
    const standsApart = !hidden && !text.startsWith('[^');
    if (standsApart && /\S/.test(this.#runs.at(-1)?.text.at(-1) ?? '')) this.add(' ', { change });
    this.add(text, { hidden, change });
    this.#needsSpace = standsApart;
  }

  addArrow(style: TextStyle): void {
    this.addMark('an arrow', style, () => this.#findings.arrow());
  }

  addCoveringBox(style: TextStyle): void {
    this.addMark('a box', style, () => this.#findings.coveringBox());
  }

  /** A comment goes to the end of the paragraph, where it interrupts no sentence. */
  addComment(comment: string): void {
    this.#comments.push(comment);
  }

  /** Blocks that are anchored here, such as a text box, follow the paragraph. */
  attach(markdown: string): void {
    if (markdown.trim()) this.#attached.push(markdown.trim());
  }

  /** Writes the paragraph, and leaves this one empty for the next. `tidy` may change its spacing. */
  writeTo(flow: TextFlow, role: Role = {}, tidy = (text: string) => text): void {
    const runs = this.#runs;
    if (runs.length + this.#comments.length + this.#attached.length === 0) return;
    const isChanged = runs.some(({ style }) => style.change);
    const accepted = isChanged ? runs.filter(({ style }) => style.change?.kind !== 'deleted') : runs;
    const marks = role.heading ? MARKS.filter(([name]) => name !== 'bold') : MARKS;
    const text = tidy(marked(accepted, marks)).trim();
    flow.writeParagraph([text, ...this.#comments].join(' ').trim(), role);

    const tracked =
      isChanged && trackedLine(runs.map((run) => ({ text: run.text, change: run.style.change })));
    if (tracked) {
      this.#findings.trackedChange();
      flow.writeTracked(tracked);
    }
    for (const block of this.#attached) flow.writeBlock(block);
    [this.#runs, this.#comments, this.#attached] = [[], [], []];
    this.#endsHidden = false;
  }
}

/** A relative address leads nowhere once a file has left its place. */
export function webAddress(address: string | undefined): string | undefined {
  return address && /^(https?:\/\/|mailto:)\S+$/i.test(address) ? address : undefined;
}

/** Neighbouring runs that share a mark get it once, however the program happened to split them. */
function marked(runs: Run[], marks: typeof MARKS): string {
  const used = marks.findIndex(([name]) => runs.some(({ style }) => style[name]));
  const mark = marks[used];
  if (!mark) return runs.map(({ text }) => text).join('');
  const [name, apply] = mark;
  const inner = marks.slice(used + 1);
  let markdown = '';
  let start = 0;
  runs.forEach(({ style }, index) => {
    const next = runs[index + 1];
    if (next && (next.style[name] || false) === (style[name] || false)) return;
    const text = marked(runs.slice(start, index + 1), inner);
    markdown += style[name] ? apply(text, style) : text;
    start = index + 1;
  });
  return markdown;
}

function shifted(text: string, shift: Shift): string {
  return shift === 'super' && EXPONENT.test(text)
    ? `^${text.length > 1 ? `(${text})` : text}`
    : shiftDigits(text, shift);
}

/** Markdown wants spaces outside its marks. */
function wrap(text: string, rewrite: (words: string) => string): string {
  const words = text.trim();
  return words ? text.replace(words, () => rewrite(words)) : text;
}
