import { visibilityOf } from '../markdown/colours.ts';
import { webAddress, type Paragraph } from '../markdown/paragraph.ts';
import { checkBox } from '../markdown/symbol-fonts.ts';
import { integer, type XmlElement, type XmlNode } from '../xml.ts';
import type { OdfContext, OdfFile } from './context.ts';
import { annotationText, DRAWINGS, readDrawing } from './drawings.ts';
import type { Format } from './styles.ts';

const NOT_TEXT = new Set(['number', 'ruby-text', 'script', 'event-listeners']);
const MOST_SPACES = 100;

/** Reads what stands inside a paragraph or heading. */
export function readInline(
  nodes: XmlNode[],
  paragraph: Paragraph,
  format: Format,
  context: OdfContext,
): void {
  const { file } = context;
  const add = (text: string) => paragraph.add(text, inForce(format, context));
  for (const node of nodes) {
    if (typeof node === 'string') {
      add(node.replace(/[ \t\r\n]+/g, ' '));
      continue;
    }
    const { name, attributes, children } = node;
    if (name === 's') add(' '.repeat(Math.max(1, Math.min(integer(attributes.c) ?? 1, MOST_SPACES))));
    else if (name === 'tab') add('\t');
    else if (name === 'line-break') add('\n');
    else if (name === 'control') add(file.controls.get(attributes.control) ?? '');
    else if (name.startsWith('fieldmark')) add(fieldText(node));
    else if (name === 'annotation') paragraph.addComment(annotationText(node, file));
    else if (name.startsWith('change')) readChangeMark(node, paragraph, file);
    else if (DRAWINGS.has(name)) readDrawing(node, paragraph, inForce(format, context), context);
    else if (name === 'note') {
      const body = node.child('note-body')?.elements ?? [];
      paragraph.addMark('a note', inForce(format, context), () =>
        file.files.findings.note(file.textOf(body, { file })),
      );
    } else if (name === 'hidden-text' && attributes['is-hidden'] === 'true') {
      paragraph.add(attributes['string-value'] ?? node.text, { hidden: true });
    } else if (!NOT_TEXT.has(name)) {
      const inner = { ...format, ...file.styles.named('text', attributes['style-name']).text };
      if (name === 'a') inner.link = webAddress(attributes.href);
      readInline(children, paragraph, inner, context);
    }
  }
}

/** The body marks only where a change begins and ends, or where the deleted text stood. */
export function readChangeMark({ name, attributes }: XmlElement, paragraph: Paragraph, file: OdfFile): void {
  const id = attributes['change-id'];
  const { change, deleted = [] } = file.changes.get(id) ?? {};
  if (!change) return;
  if (name === 'change-start') file.openChanges.set(id, change);
  else if (name === 'change-end') file.openChanges.delete(id);
  else paragraph.add(deleted.map(plainText).join(' '), { change });
}

export function recordChanges(list: XmlElement, { changes }: OdfFile): void {
  for (const region of list.elements) {
    const record = region.child('deletion') ?? region.child('insertion');
    if (!record) continue;
    const kind = record.name === 'deletion' ? 'deleted' : 'inserted';
    const change = { kind, author: record.child('change-info')?.child('creator')?.text } as const;
    changes.set(region.attributes.id, {
      change,
      deleted: record.elements.filter(({ name }) => name !== 'change-info'),
    });
  }
}

export function recordControls(forms: XmlElement, { controls }: OdfFile): void {
  for (const { name, attributes } of forms.elements.flatMap(({ elements }) => elements)) {
    const { id, label = '', 'current-state': state, 'current-selected': selected } = attributes;
    const isBox = name === 'checkbox' || name === 'radio';
    const text = isBox
      ? checkBox(state === 'checked' || selected === 'true') + label
      : attributes['current-value'];
    if (id && text && name !== 'password') controls.set(id, `${text} `);
  }
}

/** The format with the tracked change that is open at this point, and hidden if it has its background's colour. */
function inForce(format: Format, { file, background, isOnSlide }: OdfContext): Format {
  const visibility = visibilityOf(
    format.colour,
    format.background,
    background,
    file.hasBackdrop && !isOnSlide,
  );
  if (visibility) format = { ...format, ...visibility };
  if (file.openChanges.size === 0) return format;
  const open = [...file.openChanges.values()];
  return { ...format, change: open.find(({ kind }) => kind === 'deleted') ?? open.at(-1) };
}

function plainText(node: XmlNode): string {
  if (typeof node === 'string') return node;
  if (['s', 'tab', 'line-break', 'annotation', 'note'].includes(node.name)) return ' ';
  if (node.name === 'image') return '(a picture)';
  return node.children
    .map(plainText)
    .join(node.name === 'p' || node.name === 'h' || node.name === 'span' ? '' : ' ');
}

/** The state of a check box, or the choice in a list, of a form that came from Word. */
function fieldText(field: XmlElement): string {
  const values = (name: string) =>
    field.elements.filter((it) => it.attributes.name === name).map((it) => it.attributes.value);
  if (field.attributes.type?.endsWith('FORMCHECKBOX'))
    return checkBox(values('Checkbox_Checked')[0] === 'true');
  return values('Dropdown_ListEntry')[integer(values('Dropdown_Selected')[0]) ?? -1] ?? '';
}
