import * as fc from 'fast-check';
import {
  buildPrompt,
  LIMITS,
  pdfFile,
  pictureFile,
  promptFile,
  sheetFile,
  textFile,
} from '../../../test/fixtures/prompt.ts';
import { describeFile, fitsContext } from './index.ts';
import { fence } from './labels.ts';

// Shrinking a whole chat takes minutes.
const seeded = { seed: 4, numRuns: 150, endOnFailure: true };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const lines = (most: number) => fc.nat(most).map((count) => 'a line 😀\n'.repeat(count));
const name = fc.string({ unit: fc.constantFrom('a', 'name', '"', '<', '/>', ']') });
const sheets = fc.array(fc.record({ name, columns: fc.array(name, { size: 'medium' }), rows: fc.nat(200) }), {
  minLength: 1,
  maxLength: 15,
  size: 'max',
});
const pages = fc.array(fc.option(lines(40), { freq: 2 }), { minLength: 1, maxLength: 60, size: 'max' });

const file = fc.oneof(
  fc.tuple(lines(900), name).map(([text, filename]) => textFile('', text, { filename })),
  fc.tuple(pages, fc.array(name, { maxLength: 2 }), fc.nat(9)).map(([texts, details, lot]) =>
    pdfFile('', texts, {
      warnings: details.map((detail) => ({ code: 'damaged', detail })),
      removed: lot === 5,
    }),
  ),
  sheets.map((list) => sheetFile('', list)),
  fc
    .record({
      mimeType: fc.constantFrom('image/gif', 'image/tiff'),
      frames: fc.integer({ min: 1, max: 30 }),
      pictureBytes: fc.option(fc.nat(3000)),
    })
    .map((fields) => pictureFile('', fields)),
  name.map((uri) => promptFile('', { kind: 'link', uri, rehydratable: false })),
);

const user = fc.record({
  role: fc.constant('user'),
  text: lines(30),
  files: fc.array(file, { maxLength: 4 }),
});
const other = fc.record({ role: fc.constantFrom('assistant', 'assistant', 'notice'), text: lines(150) });
const chats = fc
  .tuple(fc.array(fc.oneof(user, other), { maxLength: 24, size: 'max' }), user)
  .map(([past, current]) =>
    [...past, current].map((message: any, at) => ({
      ...message,
      files: (message.files ?? []).map((entry, index) => ({ ...entry, resourceId: `r${at}-${index}` })),
    })),
  );

const setups = fc.record({
  limits: fc.record({
    historyChars: fc.integer({ min: 1, max: 8000 }),
    contextChars: fc.integer({ min: 4000, max: 30_000 }),
    maxScanPages: fc.nat(8),
    maxPictures: fc.nat(10),
    maxRequestMb: fc.constantFrom(0.004, 1),
  }),
  model: fc.record({
    sees: fc.boolean(),
    tools: fc.boolean(),
    replay: fc.constantFrom('text', 'text', 'descriptor'),
    contextChars: fc.option(fc.integer({ min: 4000, max: 30_000 }), { nil: undefined }),
  }),
});

function forAnyChat(check: (chat, setup) => void) {
  return fc.assert(fc.property(chats, setups, check), seeded);
}

test('no mix of files exceeds a budget, and history starts with the user', () => {
  return forAnyChat((chat, { limits, model }) => {
    const { instructions, text, messages, report } = buildPrompt(chat, { limits, model });
    const context = Math.min(limits.contextChars, model.contextChars ?? Infinity);
    expect(instructions.length + text.length).toBeLessThanOrEqual(context);
    expect(messages[0]?.role).not.toBe('assistant');
    for (const { id, parts } of messages) {
      const own = report.filter(({ resourceId }) => resourceId.startsWith(`r${id}-`));
      expect(sum(own.map(({ chars }) => chars))).toBeLessThanOrEqual(limits.historyChars);
      const sizes = parts.flatMap((part) =>
        part.type === 'picture' ? btoa('x'.repeat(part.bytes.length)).length : [],
      );
      expect(sizes.length).toBeLessThanOrEqual(
        model.sees && Number(id) === chat.length - 1 ? limits.maxPictures : 0,
      );
      expect(sum(sizes)).toBeLessThanOrEqual(limits.maxRequestMb * 2 ** 20);
    }
  });
});

test('history makes way for tool traffic, and needs nothing more loaded for it', () => {
  return forAnyChat((chat, { limits, model }) => {
    const { plan } = buildPrompt(chat, { limits, model });
    for (const toolChars of [plan.mostToolChars >> 1, plan.mostToolChars]) {
      const shrunk = buildPrompt(chat, { limits, model, toolChars });
      const context = Math.min(limits.contextChars, model.contextChars ?? Infinity);
      expect(shrunk.instructions.length + shrunk.text.length + toolChars).toBeLessThanOrEqual(context);
      expect(shrunk.plan.messages.length).toBeLessThanOrEqual(plan.messages.length);
      expect(shrunk.plan.excerpts.length).toBeLessThanOrEqual(plan.excerpts.length);
    }
  });
});

test('a file that has to fill the context alone stays within it, whatever its labels', () => {
  const property = fc.property(
    file,
    setups,
    fc.integer({ min: 1500, max: 6000 }),
    (one, setup, contextChars) => {
      const limits = { ...setup.limits, historyChars: contextChars, contextChars };
      const { instructions, text } = buildPrompt([{ files: [{ ...one, resourceId: 'r1' }] }], {
        ...setup,
        limits,
      });
      expect(instructions.length + text.length).toBeLessThanOrEqual(contextChars);
    },
  );
  return fc.assert(property, { ...seeded, numRuns: 600 });
});

test('room is not wasted while a file is cut, and short files go whole', () => {
  const property = fc.property(
    fc.array(lines(900), { minLength: 1 }),
    fc.nat(20_000),
    (texts, historyChars) => {
      const files = texts.map((text, index) => textFile(`r${index}`, text));
      const { report } = buildPrompt([{ files }], { limits: { historyChars } });
      const cut = report.filter(({ truncated }) => truncated);
      const unused = Math.min(historyChars, texts.join('').length) - sum(report.map(({ chars }) => chars));
      expect(unused).toBeLessThanOrEqual(cut.length * 'a line 😀\n'.length);
      for (const [index, text] of texts.entries()) {
        if (text.length <= historyChars / texts.length) expect(report[index].chars).toBe(text.length);
      }
    },
  );
  return fc.assert(property, seeded);
});

test('every cut is announced, and only a model with tools is told to call one', () => {
  return forAnyChat((chat, setup) => {
    const { messages, report, instructions, text } = buildPrompt(chat, setup);
    for (const { id, parts } of messages) {
      for (const entry of chat[id].files) {
        const own = parts.find(
          (part) => part.type === 'text' && part.text.startsWith(describeFile(entry)),
        ).text;
        const { chars, truncated, pagesNotShown } = report.find(
          ({ resourceId }) => resourceId === entry.resourceId,
        );
        expect(truncated).toBe(!entry.removed && chars < entry.textChars);
        expect(/^\[(Cut: |Its text is not shown)/m.test(own)).toBe(truncated);
        expect(/^\[Not shown/m.test(own)).toBe(pagesNotShown.length > 0);
        if (truncated && setup.model.tools)
          expect(own).toContain(`resource_read {"resource_id":"${entry.resourceId}"`);
      }
    }
    if (!setup.model.tools) expect(instructions + text).not.toMatch(/resource_(read|view|query|search)/);
  });
});

test('no name or content closes its own fence, and the text stays intact', () => {
  const earlier = fence('a');
  const pieces = ['a', '\n', '\u2028', '"', '\\', '"/>', '<file ', ...earlier.split('\n')];
  const lookalike = fc.string({ unit: fc.constantFrom(...pieces.filter(Boolean)), minLength: 1 });
  const property = fc.property(lookalike, lookalike, (filename, content) => {
    const { text } = buildPrompt([{ files: [textFile('r1', content, { filename })] }]);
    const [descriptor, opening] = text.split(/[\n\u2028]/);
    expect(descriptor).toMatch(/^<file [^<>]*\/>$/);
    expect(JSON.parse(/ name=("(?:[^"\\]|\\.)*")/.exec(descriptor)[1])).toBe(filename);
    const [, inside, ...after] = text.split(new RegExp(`</?${opening.slice(1)}\n`));
    expect(inside).toBe(content.endsWith('\n') ? content : `${content}\n`);
    expect(after).toEqual(['']);
  });
  return fc.assert(property, seeded);
});

test('a past message keeps its bytes until it shrinks, and keeps them again until it drops', () => {
  const property = fc.property(chats, setups, (chat, setup) => {
    const forms: string[][] = chat.map(() => []);
    for (const turn of [...chat.keys()].filter((at) => chat[at].role === 'user')) {
      const { messages, texts } = buildPrompt(chat.slice(0, turn + 1), setup);
      for (const [at, seen] of forms.slice(0, turn).entries()) {
        const form = texts[messages.findIndex(({ id }) => id === String(at))] ?? 'dropped';
        if (form !== seen.at(-1)) seen.push(form);
      }
    }
    const stage = (form: string) => (form === 'dropped' ? 'D' : form.includes('<content-') ? 'W' : 'S');
    for (const seen of forms) expect(seen.map(stage).join('')).toMatch(/^W?S?D?$/);
  });
  return fc.assert(property, { ...seeded, numRuns: 60 });
});

describe('a long chat', () => {
  const answer = { role: 'assistant' as const, text: 'x'.repeat(1000) };
  const chat = Array.from({ length: 300 }, (_, turn) => [
    { text: 'Next', files: turn < 60 ? [textFile(`r${turn}`, 'line\n'.repeat(2000))] : [] },
    answer,
  ]).flat();
  const turn = (number: number) => buildPrompt(chat.slice(0, 2 * number + 1));

  test('loses the text of its oldest files first, and messages only when no file text is left', () => {
    expect(turn(30).messages).toHaveLength(61);
    expect(
      turn(30)
        .report.map(({ sentAs }) => sentAs[0])
        .join(''),
    ).toMatch(/^d+t+$/);
    expect(turn(30).instructions).not.toContain('oldest messages');
    expect(turn(299).messages.length).toBeLessThan(599);
    expect(turn(299).plan.excerpts).toEqual([]);
    expect(turn(299).instructions).toContain('oldest messages');
  });

  test('changes its past in few turns', () => {
    const texts = Array.from({ length: 300 }, (_, number) => turn(number).text);
    const changes = texts.filter((text, number) => !text.startsWith(texts[number - 1] ?? ''));
    expect(changes.length).toBeLessThan(20);
  });
});

test('a smaller context gets a smaller share, and a larger one no more', () => {
  const chars = (contextChars) =>
    buildPrompt([{ files: [textFile('r1', 'x'.repeat(70_000))] }], { model: { contextChars } }).report[0]
      .chars;
  expect([chars(24_000), chars(1_000_000)]).toEqual([6000, 60_000]);
});

test("files give way to their message's own text, until that alone is too long", () => {
  const files = [textFile('r1', 'x'.repeat(50_000))];
  const chars = (length) => buildPrompt([{ text: 'y'.repeat(length), files }]).report[0].chars;
  expect(chars(220_000)).toBeGreaterThan(17_500);
  expect(chars(238_900)).toBe(0);
  const settings = { limits: LIMITS, model: { sees: true, tools: true, replay: 'text' as const } };
  const fits = (textChars) => fitsContext({ id: '', role: 'user', textChars, files }, settings);
  expect([fits(238_900), fits(239_900)]).toEqual([true, false]);
  expect(() => chars(239_900)).toThrow(RangeError);
});
