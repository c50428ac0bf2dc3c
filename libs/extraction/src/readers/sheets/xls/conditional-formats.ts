import { RECORD, recordAt, walkSubstream } from './records.ts';

/** Flags and offsets of a CF record and its font block, from [MS-XLS] 2.4.42 and 2.5.93. */
const RULE = { flags: 6, blocks: 12, hasNumberFormat: 1 << 25, hasFont: 1 << 26, ownNumberFormat: 10 };
const FONT = { style: 68, unchanged: 88, strikeOut: 0x80 };

/** Whether one of a sheet's conditional formats strikes out cells. */
export function strikesByRule(stream: Buffer, start: number): boolean {
  let strikes = false;
  walkSubstream(stream, start, (type, position) => {
    if (type === RECORD.cf) strikes ||= ruleStrikes(recordAt(stream, position).data);
  });
  return strikes;
}

function ruleStrikes(rule: Buffer): boolean {
  if (rule.length < RULE.blocks + FONT.unchanged) return false;
  const flags = rule.readUInt32LE(RULE.flags);
  const formatBytes = rule.readUInt8(RULE.ownNumberFormat) & 1 ? rule.readUInt16LE(RULE.blocks) : 2;
  const font = RULE.blocks + (flags & RULE.hasNumberFormat ? formatBytes : 0);
  const isSet = (offset: number) => ((rule[font + offset] ?? 0) & FONT.strikeOut) !== 0;
  return (flags & RULE.hasFont) !== 0 && isSet(FONT.style) && !isSet(FONT.unchanged);
}
