import { ListCounter, NumberedList, type ListLevel } from '../markdown/list-counter.ts';
import { patternOfCodes, styleOfCode } from '../word/number-formats.ts';
import type { DocFile } from './doc-file.ts';
import { Properties, PROPERTY } from './doc-properties.ts';
import { Cursor } from './records.ts';

const LEVELS = 9;
const DEFINITION = { bytes: 28, flags: 26, hasOneLevel: 0x1 };
const INSTANCE = { bytes: 16, overrides: 12 };
const OVERRIDE = { depth: 0xf, restarts: 0x10, hasLevel: 0x20 };
const LEVEL = {
  bytes: 28,
  style: 4,
  flags: 5,
  characterBytes: 24,
  paragraphBytes: 25,
  restartsAfter: 26,
  isLegal: 0x4,
  hasOwnRestart: 0x8,
};

/** The lists of a doc. A paragraph names its list by its place here, counted from 1. */
export function readLists(file: DocFile, fonts: string[]): NumberedList[] {
  const table = new Cursor(file.table('lists', { isOpenEnded: true }));
  const instances = new Cursor(file.table('listInstances'));
  if (table.isAtEnd || instances.isAtEnd) return [];
  const definitions = new Map(
    headers(table, table.number(2), DEFINITION.bytes).map((header) => {
      const length = header.readUInt8(DEFINITION.flags) & DEFINITION.hasOneLevel ? 1 : LEVELS;
      return [
        header.readUInt32LE(),
        { levels: Array.from({ length }, () => readLevel(table, fonts)), counter: new ListCounter() },
      ];
    }),
  );
  return headers(instances, instances.number(4), INSTANCE.bytes).map((header) => {
    const definition = definitions.get(header.readUInt32LE());
    const list = new NumberedList(definition?.levels, definition?.counter);
    instances.bytes(4);
    for (let count = header.readUInt8(INSTANCE.overrides); count > 0; count--) {
      const [start, flags] = [instances.number(4), instances.number(4)];
      const level = flags & OVERRIDE.hasLevel ? readLevel(instances, fonts) : undefined;
      if (level) list.levels[flags & OVERRIDE.depth] = level;
      if (flags & OVERRIDE.restarts) list.restarts.set(flags & OVERRIDE.depth, level?.start ?? start);
    }
    return list;
  });
}

function headers(cursor: Cursor, count: number, bytes: number): Buffer[] {
  const all: Buffer[] = [];
  while (all.length < count && !cursor.isAtEnd) all.push(cursor.bytes(bytes));
  return all;
}

function readLevel(cursor: Cursor, fonts: string[]): ListLevel {
  const header = cursor.bytes(LEVEL.bytes);
  const flags = header.readUInt8(LEVEL.flags);
  cursor.bytes(header.readUInt8(LEVEL.paragraphBytes));
  const characters = new Properties().with(cursor.bytes(header.readUInt8(LEVEL.characterBytes)));
  return {
    style: styleOfCode(header.readUInt8(LEVEL.style)),
    pattern: patternOfCodes(cursor.string()),
    start: header.readInt32LE(),
    font: fonts[characters.number(PROPERTY.font) ?? -1],
    isLegal: (flags & LEVEL.isLegal) !== 0,
    restartsAfter: flags & LEVEL.hasOwnRestart ? header.readUInt8(LEVEL.restartsAfter) : undefined,
  };
}
