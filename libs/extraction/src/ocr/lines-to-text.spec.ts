import type { Line } from './line.ts';
import { linesToText } from './lines-to-text.ts';

/** Lines as Tesseract gives them, from words written as `text:confidence`. */
function linesOf(...rows: string[]): Line[] {
  return rows.map((row, index) => {
    let x = 0;
    const y = 40 * (index + 1);
    const words = row.split(' ').map((entry) => {
      const [text, confidence] = entry.split(':');
      const bbox = { x0: x + 10, x1: (x += 10 + 15 * text.length), y0: y - 30, y1: y };
      return { text, confidence: Number(confidence), bbox };
    });
    return {
      words,
      text: words.map(({ text }) => text).join(' '),
      confidence: words.reduce((sum, { confidence }) => sum + confidence, 0) / words.length,
      baseline: { y0: y, y1: y },
      rowAttributes: { rowHeight: 30 },
    };
  });
}

const CLEAR = 'The:96 pier:95 is:96 closed:93';

it('keeps the doubtful lines of a poor scan', () => {
  expect(linesToText(linesOf(CLEAR, 'until:60 the:70 storrns:30 pass:65'))).toBe(
    'The pier is closed\nuntil the storrns pass',
  );
});

it('keeps only the numbers of lines in a script that passes for Latin', () => {
  const cyrillic = ['PaboTbl:47 Ha4HyTCA:41 B:91 MapTe:63 2025:93 roga:66', 'Kpacka:90 cepas:41'];
  expect(linesToText(linesOf(CLEAR, ...cyrillic))).toBe(
    'The pier is closed\n[illegible] 2025 [illegible]\n[illegible]',
  );
});

it('marks a long line that it cannot read, and drops a speck', () => {
  expect(linesToText(linesOf(CLEAR, 'wvnm:10 llrr:20 eeoa:5 nnmw:30 rrl:9', 'ee:12'))).toBe(
    'The pier is closed\n[illegible]',
  );
});

it('closes up the words of a script that has no spaces', () => {
  expect(linesToText(linesOf('港口:95 委员会:92 PDF:90'))).toBe('港口委员会 PDF');
});
