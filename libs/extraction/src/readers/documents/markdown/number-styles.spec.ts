import { spellNumber, styleOfSample } from './number-styles.ts';

it.each([
  ['lowerLetter', 28, 'bb'],
  ['lower-alpha', 28, 'ab'],
  ['upperRoman', 1994, 'MCMXCIV'],
  ['ordinal', 112, '112th'],
  ['ordinal', 23, '23rd'],
  ['cardinalText', 121, 'One hundred twenty-one'],
  ['ordinalText', 40, 'Fortieth'],
  ['chineseCounting', 12, '十二'],
  ['chineseCounting', 101, '一百零一'],
  ['japaneseCounting', 110, '百十'],
  ['hebrew1', 15, 'טו'],
  ['russianLower', 3, 'в'],
  ['thaiNumbers', 10, '๑๐'],
  ['decimalEnclosedCircle', 21, '21'],
  ['unheard of', 4, '4'],
])('%s writes %d as %s', (style, number, label) => {
  expect(spellNumber(number, style)).toBe(label);
});

it.each([
  ['I', 'III'],
  ['1st, 2nd, 3rd, ...', '3rd'],
  ['001, 002, 003, ...', '003'],
  ['①, ②, ③, ...', '③'],
  ['А, Б, .., Аа, Аб, ... (ru)', 'В'],
])('the sample %s goes on to %s', (sample, third) => {
  expect(spellNumber(3, styleOfSample(sample))).toBe(third);
});
