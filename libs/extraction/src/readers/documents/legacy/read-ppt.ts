// The converters that read ppt files run all slides together, and lose their tables, order and pictures.
import { readFile } from 'node:fs/promises';
import { readCompoundStream } from '../../../compound-file.ts';
import { ExtractionError } from '../../../extraction-error.ts';
import type { Reader } from '../../reader.ts';
import { commentText, Findings } from '../markdown/findings.ts';
import { openDocument } from '../markdown/open-document.ts';
import { webAddress } from '../markdown/paragraph.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { DeckWriter } from '../slides/deck-writer.ts';
import { ART } from './office-art.ts';
import { laterRecords, shapesOf, UNITS_PER_POINT, type SlideSources } from './ppt-shapes.ts';
import { TEXT } from './ppt-text.ts';
import { BinaryRecord, Cursor, terminatedText, untilDamage } from './records.ts';

const RECORD = {
  document: 0x03e8,
  documentInfo: 0x03e9,
  slideInfo: 0x03ef,
  listEntry: 0x03f3,
  showInfo: 0x03f9,
  font: 0x0fb7,
  link: 0x0fd7,
  outlineNumbering: 0x0fae,
  string: 0x0fba,
  margins: 0x0fd9,
  list: 0x0ff0,
  animation: 0x1014,
  comment: 0x2ee0,
  timing: 0xf144,
  animatedShape: 0x2afb,
};
const LISTS = { slides: 0, masters: 1, notes: 2 };
const USER = { token: 12, lastEdit: 16, encrypted: 0xf3d1c4df };
const EDIT = { previous: 8, directory: 12, document: 16 };
const SLIDE = { master: 12, notes: 16, showFlags: 10, hidden: 0x4 };
const [SLIDE_MARGINS, FOOTER_STRING] = [3, 2];

interface Page {
  record: BinaryRecord | undefined;
  outline: BinaryRecord[][];
}

export const readPpt: Reader = async (source) => {
  const findings = new Findings();
  return openDocument(untilDamage(deckText(await readFile(source.path), findings), findings), findings);
};

function* deckText(file: Buffer, findings: Findings): Generator<string> {
  const { document, recordOf } = openDeck(file);
  const [slides, masters, notes] = [
    pagesOf(document, LISTS.slides, recordOf),
    pagesOf(document, LISTS.masters, recordOf),
    pagesOf(document, LISTS.notes, recordOf),
  ];
  addOutlineNumbering(document, slides);
  const shared: Omit<SlideSources, 'outline' | 'page'> = {
    findings,
    fonts: document.findAll(RECORD.font).map(({ data }) => terminatedText(data)),
    links: new Map(
      document
        .findAll(RECORD.link)
        .map((it) => [it.children[0]?.data.readUInt32LE(), webAddress(stringIn(it, 1))]),
    ),
    pictureEntries: document.findAll(ART.pictureEntry),
    pictures: readCompoundStream(file, ['pictures']) ?? Buffer.alloc(0),
  };
  const shapesOn = (page: Page | undefined, kind: SlideSources['page']) =>
    page?.record ? shapesOf(page.record, { ...shared, outline: page.outline, page: kind }) : [];
  const deck = new DeckWriter(findings);
  const size = document.child(RECORD.documentInfo)?.data;
  if (size)
    deck.page = {
      left: 0,
      top: 0,
      right: size.readInt32LE(0) / UNITS_PER_POINT,
      bottom: size.readInt32LE(4) / UNITS_PER_POINT,
    };

  const usedMasters = new Set<Page | undefined>();
  for (const slide of slides.values()) {
    const { record } = slide;
    if (!record) findings.damaged();
    const info = record?.child(RECORD.slideInfo)?.data;
    const later = laterRecords(record);
    usedMasters.add(masters.get(info?.readUInt32LE(SLIDE.master)));
    deck.addFooter(footerOf(record) || footerOf(document));
    yield deck.write({
      isHidden:
        ((record?.child(RECORD.showInfo)?.data.readUInt16LE(SLIDE.showFlags) ?? 0) & SLIDE.hidden) !== 0,
      shapes: shapesOn(slide, 'slide'),
      isAnimated:
        Boolean(record?.findAll(RECORD.animation).length) ||
        later.some((it) => it.type === RECORD.timing && it.findAll(RECORD.animatedShape).length > 0),
      notes: () =>
        TextFlow.textOf((flow) => {
          for (const shape of shapesOn(notes.get(info?.readUInt32LE(SLIDE.notes)), 'notes'))
            if (shape.kind === 'text') shape.write(flow);
        }),
      comments: later
        .filter(({ type }) => type === RECORD.comment)
        .map((it) => commentText(stringIn(it, 0), stringIn(it, 1))),
    });
  }
  for (const master of usedMasters) {
    // A master's own prompts, such as "Click to add a title", are placeholders or titles.
    for (const { kind, text } of shapesOn(master, 'master')) if (kind === 'text') deck.addFooter(text);
  }
  yield deck.end();
}

/** Each save adds its records to the end, so only the chain of edits tells which of them still count. */
function openDeck(file: Buffer) {
  const stream = readCompoundStream(file, ['powerpoint document']);
  const user = readCompoundStream(file, ['current user']);
  if (!stream || !user) throw new ExtractionError('unreadable');
  if (user.readUInt32LE(USER.token) === USER.encrypted) throw new ExtractionError('password_protected');
  const offsets = new Map<number, number>();
  const edits = new Set([user.readUInt32LE(USER.lastEdit)]);
  for (const at of edits) {
    const edit = new BinaryRecord(stream, at).data;
    for (
      const directory = new Cursor(new BinaryRecord(stream, edit.readUInt32LE(EDIT.directory)).data);
      !directory.isAtEnd;
    ) {
      // An entry has the first id in its low 20 bits, and how many follow in the rest.
      const entry = directory.number(4);
      for (let index = 0; index < entry >>> 20; index++) {
        const [id, offset] = [(entry & 0xf_ffff) + index, directory.number(4)];
        if (!offsets.has(id)) offsets.set(id, offset);
      }
    }
    if (edit.readUInt32LE(EDIT.previous) > 0) edits.add(edit.readUInt32LE(EDIT.previous));
  }
  const recordOf = (id: number) => {
    const offset = offsets.get(id);
    offsets.delete(id);
    return offset === undefined ? undefined : new BinaryRecord(stream, offset);
  };
  const document = recordOf(
    new BinaryRecord(stream, user.readUInt32LE(USER.lastEdit)).data.readUInt32LE(EDIT.document),
  );
  if (document?.type !== RECORD.document) throw new ExtractionError('unreadable');
  return { document, recordOf };
}

/** The slides, masters or notes pages by their ids, in order. */
function pagesOf(document: BinaryRecord, list: number, recordOf: (id: number) => BinaryRecord | undefined) {
  const pages = new Map<number | undefined, Page>();
  let outline: BinaryRecord[][] = [];
  for (const record of document.child(RECORD.list, list)?.children ?? []) {
    const { type, data } = record;
    if (type === RECORD.listEntry)
      pages.set(data.readUInt32LE(12), { record: recordOf(data.readUInt32LE(0)), outline: (outline = []) });
    else if (type === TEXT.header) outline.push([record]);
    else outline.at(-1)?.push(record);
  }
  return pages;
}

/** The numbering of placeholders comes in pairs of records: which text is meant, and its numbering. */
function addOutlineNumbering(document: BinaryRecord, slides: Map<number | undefined, Page>): void {
  const records = laterRecords(document).find(({ type }) => type === RECORD.outlineNumbering)?.children ?? [];
  records.forEach((record, index) => {
    const header = records[index - 1];
    if (header && record.type === TEXT.numbering)
      slides.get(header.data.readUInt32LE())?.outline[header.instance]?.push(record);
  });
}

function footerOf(holder: BinaryRecord | undefined): string {
  return stringIn(holder?.child(RECORD.margins, SLIDE_MARGINS), FOOTER_STRING);
}

function stringIn(holder: BinaryRecord | undefined, instance: number): string {
  return terminatedText(holder?.child(RECORD.string, instance)?.data);
}
