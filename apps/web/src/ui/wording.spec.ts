import { formatPages, formatSize } from './wording.ts';

test.each([
  [[3], 'page 3'],
  [[1, 2], 'pages 1–2'],
  [[1, 3, 4, 5, 9], 'pages 1, 3–5, 9'],
])('names the pages %j', (pages, words) => expect(formatPages('page', pages)).toBe(words));

test.each([
  [1, '1 byte'],
  [1023, '1,023 bytes'],
  [1024, '1 KB'],
  [2 ** 20 - 1, '1.0 MB'],
  [50 * 2 ** 20, '50.0 MB'],
])('names the size %d', (bytes, words) => expect(formatSize(bytes)).toBe(words));
