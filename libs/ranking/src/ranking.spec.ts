import * as fc from 'fast-check';
import { buildIndex, matchLocator, rankForQuestion, searchPassages } from './index.ts';
import { splitIntoPassages } from './passages.ts';
import { locateWords, wordsOf } from './words.ts';

const FILLER = 'The garden committee met again and talked of seeds, fences and the weather.';
const indexOf = (pages: string[]) =>
  buildIndex([pages.map((text, at) => ({ page: at + 1, skip: 0, text: `[Page ${at + 1}]\n${text}\n` }))])
    .parts;
/** Thirty pages of filler, but for those given by their number. */
const book = (pages: Record<number, string>) =>
  Array.from({ length: 30 }, (_, at) => pages[at + 1] ?? FILLER);
const found = async (pages: string[], text: string) =>
  (await searchPassages([indexOf(pages)], text)).hits.map(({ page }) => page);
const rank = async (pages: string[], question: string, pageLabels: string[] = []) =>
  (await rankForQuestion([{ parts: indexOf(pages), pages: pages.length, pageLabels }], question))[0];

describe('a search', () => {
  test.each([
    ['another form of a word', 'Either party terminates it.', 'termination'],
    ['other small words', 'Upon a change of control, all is due.', 'change in control'],
    ['accents and case', 'Herr MÜLLER, Große Straße', 'muller grosse'],
    ['decomposed letters', 'Frau Müller'.normalize('NFD'), '"Müller"'],
    ['decomposed Korean', '본사는 서울에 있다'.normalize('NFD'), '서울'],
    ['a Korean word with another ending', '본사는 서울에 있다', '서울은'],
    ['Chinese across a line break', '本合同的违\n约金为五万元', '违约金是多少'],
    ['Japanese', '契約の解除には三か月前の通知が必要です', '解除 通知'],
    ['Thai', 'ผู้เช่าต้องชำระค่าเช่าทุกเดือน', 'ค่าเช่า'],
    ['Hindi', 'किराया हर महीने देना होगा', 'किराया'],
    ['a German ending', 'Die Kündigungsfristen gelten.', 'Kündigungsfrist'],
    ['a Russian ending', 'Срок договора истёк.', 'договором'],
    ['a number written otherwise', 'The rent is 1,250.00 a month.', '1250'],
    ['a ligature', 'The ﬁnal oﬀer', 'offer'],
    ['the initials of a row', 'Research and development\t12\t14', 'R&D'],
    ['only small words', 'To be or not to be', 'to be'],
    ['query syntax, as plain words', 'near the body', 'NEAR( body: * ^"'],
  ])('finds %s', async (_, text, query) => {
    expect(await found(book({ 17: text }), query)).toEqual([17]);
  });

  test('puts the exact phrase first, and with quotes gives nothing else', async () => {
    const pages = book({
      3: 'Control, control: change the control and change it again.',
      9: `${FILLER} A change of\ncontrol. ${FILLER}`,
      12: 'Changes of controls',
    });
    expect((await found(pages, 'change of control'))[0]).toBe(9);
    expect(await found(pages, '"change of control"')).toEqual([9]);
    expect(await found(pages, '"change in control"')).toEqual([]);
  });

  test('weighs a heading above running text', async () => {
    const pages = book({
      4: `${FILLER.repeat(4)}\nwe spoke of parking.`,
      20: `${FILLER.repeat(4)}\nParking\nIt is free.`,
    });
    expect(await found(pages, 'parking')).toEqual([20, 4]);
  });

  test('gives the same hits whether files share a word index or not', async () => {
    const texts = ['A red door', 'No match', 'The door is red, and the red door is shut'].map((text) => [
      { page: null, skip: 0, text },
    ]);
    const shared = await searchPassages(
      buildIndex(texts).parts.map((part) => [part]),
      'red door',
    );
    expect(shared.hits.map(({ file }) => file).sort()).toEqual([0, 2]);
    expect(shared).toEqual(
      await searchPassages(
        texts.map((text) => buildIndex([text]).parts),
        'red door',
      ),
    );
  });

  test('does not find our own labels', async () => {
    expect(await found(book({ 2: '[Picture 1]' }), 'page picture')).toEqual([]);
  });

  test('is located where its words stand together', () => {
    const text = `A change. ${FILLER.repeat(5)} Müller's changes in control.`.normalize('NFD');
    expect(matchLocator('change of control')(text)).toBe(text.indexOf('changes'));
    expect(matchLocator('müller')(text)).toBe(text.indexOf('Mu'));
  });
});

describe('a question', () => {
  test.each([
    '',
    'Summarise this',
    'Thanks, that is very helpful!',
    'Give me an overview of this garden report',
    '总结一下这个文件',
  ])('such as "%s" has nothing to match', async (question) => {
    const { passages, figures } = await rank(
      book({ 5: 'Thanks to all. Summary report\n[Picture 1]' }),
      question,
    );
    expect([passages, figures]).toEqual([[], []]);
  });

  test.each([
    ['its words', 'When is the boiler serviced?', { 21: 'Servicing of the boiler is in May.' }],
    ['a page that it names', 'What is on page 21?', {}],
    ['a table that it names', 'Explain Table 4', { 3: 'Table 2: Seeds, 4 kinds', 21: 'Table 4: Costs' }],
    ['a section that it names', 'What does clause 4.2 say?', { 21: `${FILLER}\n4.2 Notice` }],
    [
      'the short form of its words',
      'Net promoter score in May?',
      { 2: `A net promoter score (NPS). ${FILLER.repeat(40)}`, 21: 'NPS\t41' },
    ],
  ])('leads to a page by %s', async (_, question, pages) => {
    const { passages } = await rank(book(pages), question);
    expect(passages.slice(0, 2).map(({ page }) => page)).toContain(21);
  });

  test('that names a page gets the one with that number printed on it, too', async () => {
    const labels = Array.from({ length: 30 }, (_, at) => (at < 4 ? '' : String(at - 3)));
    const { passages } = await rank(book({}), 'Page 9, please', labels);
    expect(passages.slice(0, 2).map(({ page }) => page)).toEqual([9, 13]);
  });

  test('gets the figures that match it, and no others', async () => {
    const pages = book({
      4: '[Picture 1]',
      12: 'Rainfall by month\n[Picture 2]',
      20: 'Figure 7: Tools\n[Picture 3]',
    });
    expect((await rank(pages, 'Which month had most rainfall?')).figures).toMatchObject([
      { page: 12, pictures: [2] },
    ]);
    expect((await rank(pages, 'What is in Fig. 7?')).figures[0]).toMatchObject({
      page: 20,
      isAskedFor: true,
    });
  });

  test('tells the file that matches from one that does not', async () => {
    const files = [book({}), book({ 8: 'The boiler is old.' })].map((pages) => ({
      parts: indexOf(pages),
      pages: 30,
      pageLabels: [],
    }));
    expect((await rankForQuestion(files, 'How old is the boiler?')).map(({ match }) => match)).toEqual([
      0, 1,
    ]);
  });
});

const texts = (units: string[]) => fc.string({ unit: fc.constantFrom(...units), size: 'max', maxLength: 60 });

test('passages hold all of a text, in order, and split no character', () => {
  const property = fc.property(
    texts(['word '.repeat(90), '😀'.repeat(700), '\n', '\n\n', '\n# Head\n', 'x']),
    (text) => {
      const passages = splitIntoPassages({ page: null, skip: 5, text });
      expect(passages.map((passage) => passage.text).join('')).toBe(text);
      for (const { skip, text: own } of passages)
        expect([text.startsWith(own, skip - 5), own.isWellFormed()]).toEqual([true, true]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a text has the same words composed or decomposed, whole or located', () => {
  const property = fc.property(
    texts(['Mü', 'é', 'ß', '서울', '契', 'が', 'R&D', '1,250', '.', ' ', '\n', 'ก่', 'й']),
    (text) => {
      expect(wordsOf(text.normalize('NFD'))).toEqual(wordsOf(text));
      expect(locateWords(text.normalize('NFD')).map(({ word }) => word)).toEqual(wordsOf(text));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
