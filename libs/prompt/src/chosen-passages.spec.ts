import * as fc from 'fast-check';
import {
  buildPrompt,
  longFile,
  pdfFile,
  sheetFile,
  textFile,
  type TestFile,
} from '../../../test/fixtures/prompt.ts';
import type { FileChoice } from './index.ts';

const seeded = { seed: 7, numRuns: 120, endOnFailure: true };
/** No two lines of a file are alike, so that a test can tell which are in a prompt. */
const lines = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${name} line ${at} 😀`).join('\n');
const report = (id: string, pages = 100) =>
  longFile(
    pdfFile(
      id,
      Array.from({ length: pages }, (_, at) => lines(`${id} p${at + 1}`, 50)),
    ),
    6000,
  );
const within = (historyChars: number, more = {}) => ({ limits: { historyChars, ...more } });
const answer = { role: 'assistant' as const, text: 'Yes.' };

function choiceOf(file: TestFile, pages: number[], fields: Partial<FileChoice> = {}): FileChoice {
  const { sections } = file.whole;
  const passages = pages.map((page) => ({ page, skip: 0, chars: sections[page - 1].text.length, focus: 0 }));
  return { match: 1, passages, figures: [], searched: 'whole', ...fields };
}

test('a long file gives its opening, its outline and its best pages in order, and names each gap', () => {
  const outline = [1, 40].map((page) => ({ title: `Part ${page}`, level: 1, page, offset: 0 }));
  const pageLabels = Array.from({ length: 100 }, (_, at) => (at < 10 ? '' : String(at - 9)));
  const file = { ...report('r1'), guide: { outline, pageLabels } };
  const { text, report: entries } = buildPrompt(
    [{ files: [file], choice: { r1: choiceOf(file, [70, 40, 41]) } }],
    within(6000),
  );
  const ours = text.split('\n').filter((line) => /^\[|^Part/.test(line));
  expect(ours).toEqual([
    '[Page 1]',
    '[Page 2]',
    '[Page 3]',
    '[Page 4]',
    '[Outline of the file:]',
    'Part 1: page 1',
    'Part 40: page 40 (printed "30")',
    '[Cut here: the rest of page 4 and pages 5-39. Next is page 40 (printed "30").]',
    '[Page 40]',
    '[Page 41]',
    '[Cut here: pages 42-69. Next is page 70 (printed "60").]',
    '[Page 70]',
    '[Cut here: pages 71-100.]',
    expect.stringContaining('resource_read {"resource_id":"r1"}'),
  ]);
  expect(entries[0]).toMatchObject({ pages: [1, 2, 3, 4, 40, 41, 70], truncated: true });
});

test('a page that is longer than the share is cut around its match', () => {
  const file = longFile(pdfFile('r1', [lines('a', 300), lines('b', 600)]), 2000);
  const choice = choiceOf(file, [2]);
  choice.passages[0].focus = file.whole.sections[1].text.indexOf('b line 400');
  const { text } = buildPrompt([{ files: [file], choice: { r1: choice } }], within(2000));
  expect(text).toMatch(
    /the start of page 2\.\]\n<content-\w+>\nb line \d+ [^]*b line 400[^]*\[Cut here: the rest of page 2\.\]/,
  );
});

test('the file that matches gets more of the budget, and a short one still goes whole', () => {
  const files = [report('a'), report('b'), textFile('c', 'short')];
  const choice = { b: choiceOf(files[1], [50, 51, 52, 53, 54, 55]) };
  const [a, b, c] = buildPrompt([{ files, choice }], within(7000)).report;
  expect(b.chars).toBeGreaterThan(4 * a.chars);
  expect([a.chars > 0, c.truncated]).toEqual([true, false]);
});

test('a file that was still being read says so to the model and in the report', () => {
  const file = report('r1');
  const { text, report: entries } = buildPrompt([
    { files: [file], choice: { r1: choiceOf(file, [], { searched: 'start' }) } },
  ]);
  expect(text).toContain('still being read');
  expect(entries[0].stillReading).toBe(true);
});

test('of a large archive only the members that match are described', () => {
  const members = Array.from({ length: 300 }, (_, at) =>
    textFile(`m${at}`, `note ${at}`, { parentId: 'zip' }),
  );
  const files = [textFile('zip', 'a list'), ...members];
  const choice = { m200: { match: 1, passages: [], figures: [], searched: 'excerpt' as const } };
  const matched = buildPrompt([{ files, choice }]);
  expect(matched.report.map(({ resourceId }) => resourceId)).toEqual(['zip', 'm200']);
  expect(matched.text).toContain('Not shown: 299 of the 300 files');
  expect(matched.report.map(({ truncated }) => truncated)).toEqual([true, false]);
  expect(buildPrompt([{ files }]).report).toHaveLength(13);
});

describe('figures', () => {
  const file = report('r1');
  const figures = [90, 3, 20].map((page) => ({ page }));
  const chat = [{ files: [file], choice: { r1: choiceOf(file, [90], { figures }) } }];

  test('go in their own turn, the best first within the limit, and only to a model that sees', () => {
    expect(buildPrompt(chat, { limits: { maxScanPages: 2 } })).toMatchObject({
      figures: 2,
      report: [{ pagesShown: [3, 90] }],
    });
    expect(buildPrompt(chat, { model: { sees: false } }).pictures.count).toBe(0);
    expect(buildPrompt([...chat, answer, { text: 'Thanks' }]).pictures.count).toBe(0);
  });

  test('give way to pages that have no text', () => {
    const files = [file, pdfFile('r2', [null, null])];
    const { report: entries } = buildPrompt([{ ...chat[0], files }], { limits: { maxPictures: 3 } });
    expect(entries.map(({ pagesShown }) => pagesShown)).toEqual([[90], [1, 2]]);
  });
});

test('a follow-up gets only what is not in the prompt, and for its own turn alone', () => {
  const file = report('r1');
  const first = { files: [file], choice: { r1: choiceOf(file, [40]) } };
  const second = { text: 'And then?', matches: [{ file, choice: choiceOf(file, [40, 80]) }] };
  const { texts, report: entries } = buildPrompt([first, answer, second], within(6000));
  expect(texts[2].match(/\[Page \d+\]/g)).toEqual(['[Page 80]']);
  expect(entries[0].pages).toEqual(expect.arrayContaining([40, 80]));
  expect(buildPrompt([first, answer, second, answer, { text: 'Thanks' }], within(6000)).texts).toEqual([
    ...[texts[0], 'Yes.', 'And then?', 'Yes.', 'Thanks'],
  ]);
});

describe('whatever is chosen', () => {
  const counts = fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1, maxLength: 25, size: 'max' });
  const picks = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(3000), fc.nat(3000)), {
    maxLength: 12,
    size: 'max',
  });
  const draft = fc.record({
    kind: fc.constantFrom('pdf', 'text', 'sheet'),
    counts,
    picks,
    later: picks,
    match: fc.nat(10),
  });
  const setups = fc.record({
    limits: fc.record({
      historyChars: fc.integer({ min: 1, max: 9000 }),
      contextChars: fc.integer({ min: 9000, max: 25_000 }),
    }),
    model: fc.record({ sees: fc.boolean(), tools: fc.boolean() }),
  });
  const drafts = fc.array(fc.array(draft, { maxLength: 3 }), { minLength: 1, maxLength: 5 });

  function fileOf(id: string, { kind, counts }): TestFile {
    if (kind === 'text') return textFile(id, `${lines(id, counts[0] * 8)}\n`);
    if (kind === 'pdf')
      return pdfFile(
        id,
        counts.map((count, at) => lines(`${id} p${at}`, count)),
      );
    return sheetFile(
      id,
      counts.slice(0, 4).map((rows, at) => ({ name: `S${at}`, columns: ['id'], rows })),
    );
  }

  /** Spans of whole lines, as the index gives them. */
  function pick(file: TestFile, numbers: number[][], match: number): FileChoice {
    const passages = numbers.map(([section, from, chars, focus]) => {
      const { page, text } = file.whole.sections[section % file.whole.sections.length];
      const skip = from % 2 ? 0 : text.lastIndexOf('\n', (from % text.length) - 2) + 1;
      const end = text.indexOf('\n', skip + chars) + 1 || text.length;
      return { page, skip, chars: end - skip, focus };
    });
    const figures = numbers.slice(0, 3).map(([, , , picture]) => ({ picture }));
    const pictureTexts = numbers.slice(0, 2).map(([, , chars], picture) => ({ picture, chars }));
    file.pictureTexts = new Map([0, 1].map((picture) => [picture, 'o'.repeat(3000)]));
    return { match: match / 10, passages, figures, pictureTexts, searched: match === 3 ? 'start' : 'whole' };
  }

  function chatOf(messages, excerptChars: number) {
    const earlier = [];
    return messages.flatMap((own, at) => {
      const files = own.map((one, index) => longFile(fileOf(`r${at}-${index}`, one), excerptChars));
      const choice = Object.fromEntries(
        files.map((file, index) => [file.resourceId, pick(file, own[index].picks, own[index].match)]),
      );
      const message = { text: 'Why?', files, choice, matches: [...earlier] };
      earlier.push(...files.map((file, index) => ({ file, choice: pick(file, own[index].later, 10) })));
      return at === 0 ? [message] : [answer, message];
    });
  }

  const forAnyChat = (check: (chat, setup) => void) =>
    fc.assert(
      fc.property(drafts, setups, (messages, setup) =>
        check(chatOf(messages, setup.limits.historyChars), setup),
      ),
      seeded,
    );

  test('every budget holds', () => {
    return forAnyChat((chat, setup) => {
      const { historyChars, contextChars } = setup.limits;
      const { instructions, text, plan, messages, pictures } = buildPrompt(chat, setup);
      expect(instructions.length + text.length).toBeLessThanOrEqual(contextChars);
      expect(text.isWellFormed()).toBe(true);
      expect(pictures.count).toBeLessThanOrEqual(8);
      const { parts, fileParts } = messages.at(-1);
      const added = parts
        .slice(fileParts.flat().length, -1)
        .map((part) => (part.type === 'text' ? part.text : ''));
      expect(added.join('').length).toBeLessThanOrEqual(historyChars / 3);
      const own = buildPrompt([{ ...chat.at(-1), matches: [] }], setup).report;
      expect(own.reduce((total, { chars }) => total + chars, 0)).toBeLessThanOrEqual(historyChars);
      const full = buildPrompt(chat, { ...setup, toolChars: plan.mostToolChars });
      expect(full.instructions.length + full.text.length + plan.mostToolChars).toBeLessThanOrEqual(
        contextChars,
      );
    });
  });

  test('the text is stretches of the file in order, with a note at each gap and nowhere else', () => {
    let gaps = 0;
    forAnyChat((chat, setup) => {
      const { files } = chat.at(-1);
      for (const [at, [part]] of buildPrompt(chat, setup).messages.at(-1).fileParts.entries()) {
        if (part.type !== 'text' || !part.text.includes('[Cut here') || files[at].kind === 'sheet') continue;
        const whole = files[at].whole.sections.map(({ text }) => text).join('');
        let [position, isAnnounced] = [0, false];
        for (const [, fenced] of part.text
          .split('[What OCR')[0]
          .matchAll(/<content-\w+>\n([^]*?)\n<\/content-\w+>|\[Cut here/g)) {
          if (fenced !== undefined) {
            const start = whole.indexOf(fenced, position);
            expect(start).toBeGreaterThanOrEqual(0);
            expect(isAnnounced).toBe(start > position);
            position = start + fenced.length + Number(whole[start + fenced.length] === '\n');
          } else gaps++;
          isAnnounced = fenced === undefined;
        }
        expect(isAnnounced).toBe(position < whole.length);
      }
    });
    expect(gaps).toBeGreaterThan(50);
  });

  test('a past message keeps its bytes until it shrinks, and a follow-up moves no history', () => {
    return forAnyChat((chat, setup) => {
      const turns = [...chat.keys()]
        .filter((at) => at > 0 && at % 2 === 0)
        .map((at) => chat.slice(0, at + 1));
      const forms = turns.map((turn) => {
        const { texts, messages } = buildPrompt(turn, setup);
        const plain = buildPrompt(turn.with(-1, { ...turn.at(-1), matches: [] }), setup);
        expect(texts.slice(0, -1)).toEqual(plain.texts.slice(0, -1));
        return messages[0].id === '0' ? texts[0] : 'dropped';
      });
      const stages = forms.filter((form, at) => form !== forms[at - 1]);
      expect(stages.map((form) => (form.includes('<content-') ? 'W' : 'S')).join('')).toMatch(/^W?S{0,2}$/);
    });
  });
});
