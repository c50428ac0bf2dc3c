import * as fc from 'fast-check';
import { Dice } from '../../../../test/chaos/dice.ts';
import { pageSection } from '../page-section.ts';
import type { WholeFileText } from './comparable-text.ts';
import { compareTexts } from './compare-texts.ts';
import { findEdits } from './find-edits.ts';

const plain = (text: string): WholeFileText => ({ style: 'plain', chunks: [{ page: null, text }] });
const markdown = (text: string): WholeFileText => ({ ...plain(text), style: 'markdown' });
const printed = (...pages: string[]): WholeFileText => ({
  style: 'printed',
  chunks: pages.map((text, at) => ({ page: at + 1, text: pageSection(at + 1, text, 'text') })),
});
const compare = (...files: [WholeFileText, WholeFileText]) => compareTexts({ files, skip: 0, most: 1000 });
const changes = (...files: [WholeFileText, WholeFileText]) =>
  compare(...files).differences.map(({ first, second }) => [first.text, second.text]);

function randomWords(seed: string, count: number, kinds = 5000): number[] {
  let state = new Dice(seed).below(2 ** 31 - 2) + 1;
  return Array.from({ length: count }, () => (state = (state * 48_271) % (2 ** 31 - 1)) % kinds);
}

function applyEdits(a: number[], b: number[]): number[] {
  let done = 0;
  const parts = findEdits(a, b).flatMap(({ first, second }) => {
    expect(first.from).toBeGreaterThanOrEqual(done);
    const kept = a.slice(done, first.from);
    done = first.to;
    return kept.concat(b.slice(second.from, second.to));
  });
  return parts.concat(a.slice(done));
}

describe('the edits', () => {
  it('always turn the first text into the second', () => {
    const splice = fc.tuple(fc.nat(3000), fc.nat(300), fc.nat(300));
    const splices = fc.array(splice, { maxLength: 12 });
    fc.assert(
      fc.property(fc.nat(3000), fc.constantFrom(1, 2, 20, 5000), splices, (length, kinds, steps) => {
        const a = randomWords('a', length, kinds);
        const b = steps.reduce(
          (words, [at, out, more]) => words.toSpliced(at, out, ...randomWords(`${at}`, more, kinds)),
          a,
        );
        expect(applyEdits(a, b).join()).toBe(b.join());
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([
    ['varied', randomWords('long', 100_000)],
    ['repetitive', Array.from({ length: 100_000 }, (_, at) => at % 7)],
  ])('are one for each of a thousand changed words in a long, %s text', (_kind, a) => {
    const b = a.map((word, at) => (at % 100 === 50 ? -1 : word));
    const edits = findEdits(a, b);
    expect(edits.map(({ first }) => first)).toEqual(
      Array.from({ length: 1000 }, (_, at) => ({ from: 100 * at + 50, to: 100 * at + 51 })),
    );
  });

  it('are a single one for long texts that have nothing to do with each other', () => {
    expect(findEdits(randomWords('one', 100_000), randomWords('other', 100_000))).toHaveLength(1);
  });
});

it('tells where a word was changed, in both files', () => {
  const [first, second] = [
    plain('Rent is due.\nThe tenant shall pay, monthly.'),
    printed('Rent is due.', 'The tenant may pay, monthly.'),
  ];
  expect(compare(first, second)).toMatchObject({
    total: 1,
    differences: [
      {
        before: 'Rent is due. The tenant ',
        first: { text: 'shall', page: null, offset: 24 },
        second: {
          text: 'may',
          page: 2,
          offset: second.chunks
            .map(({ text }) => text)
            .join('')
            .indexOf('may'),
        },
        after: ' pay, monthly.',
      },
    ],
  });
});

it('finds no difference between a document and its print', () => {
  const document = markdown(
    [
      'Header: Tea & Co',
      '# The **lease**',
      'A long-term lease of the [promenade](https://example.com) is “final”[^1].',
      '- Rent\n- ~~Heat and light~~',
      '1\\. Prices [Picture 1] (A chart)',
      '| Item | Count | Price |\n| --- | --- | --- |\n| Tea | 1 | 3.50 |\n| Milk | 2 | 1.20 |',
      '[^1]: Since May',
      'Footer: Page 1',
    ].join('\n\n'),
  );
  const pages = [
    'Tea & Co\n\nThe lease\nA longterm lease of the prome-\n\n1',
    'Tea & Co\n\nnade is "ﬁnal"1.\n• Rent\n• ~~Heat and~~\n~~light~~\n1. Prices\n[Picture 1]\nItem\tCount\tPrice\nTea\t1\t3.50\n\n2',
    'Tea & Co\n\nItem\tCount\tPrice\nMilk\t2\t1.20\n\n1 Since May\n\n3',
  ];
  expect(changes(document, printed(...pages))).toEqual([]);
});

it.each([
  ['a figure', 'Pay 1,200.00 now', 'Pay 1,200.50 now', ['1,200.00', '1,200.50']],
  ['a minus sign', 'Balance 40 today', 'Balance -40 today', ['', '-']],
  ['a digit in the next cell', 'Rope\t1\t23\tm', 'Rope\t12\t3\tm', ['1 23', '12 3']],
  ['a comma', 'Fees, and costs', 'Fees and costs', [',', '']],
  ['a capital', 'the goods', 'the Goods', ['goods', 'Goods']],
  ['struck words', 'due in sixty days net', 'due in ~~sixty days~~ net', ['sixty days', '~~sixty days~~']],
  ['a character of Chinese', '租金每月支付一次', '租金每年支付一次', ['月', '年']],
])('sees %s', (_what, first, second, change) => {
  expect(changes(printed(first), printed(second))).toEqual([change]);
});

it('sees a change in the first or last line of a page', () => {
  const pages = (word: string) =>
    [3, 7, 12, 15].map(
      (clause, at) =>
        `Lease, page ${at + 1}\nClause ${clause} ${at === 2 ? word : 'shall'} apply.\nIt has ${clause * 3} parts.`,
    );
  expect(changes(printed(...pages('shall')), printed(...pages('may')))).toEqual([['shall', 'may']]);
});

it('takes nothing for a mark in plain text', () => {
  expect(changes(plain('# total = a *b'), plain('total = a b'))).toEqual([
    ['#', ''],
    ['*', ''],
  ]);
});

it('tells a moved sentence as one difference', () => {
  const moved = 'The tenant keeps the garden tidy.';
  const rest = 'Rent is due on the first day. Notice is three months. Pets need written consent from us.';
  const { differences, sameShare } = compare(
    plain(`Terms. ${moved} ${rest}`),
    plain(`Terms. ${rest} ${moved}`),
  );
  expect(differences).toMatchObject([{ isMove: true, first: { text: moved } }]);
  expect(sameShare).toBe(1);
});

it('gives the differences a part at a time, and only the start of a long one', () => {
  const files: [WholeFileText, WholeFileText] = [
    plain('a b c d e f g h i j k l m'),
    plain(`x b c d e f y h i j k l ${'more '.repeat(500)}`),
  ];
  expect(compareTexts({ files, skip: 1, most: 2 })).toMatchObject({
    total: 3,
    differences: [{ second: { text: 'y', isCut: false } }, { second: { isCut: true } }],
  });
});
