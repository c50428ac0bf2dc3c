/** What a column's name suggests about it. It decides only where the values could be read either way. */
export type NameHint = 'amount' | 'version' | 'code' | 'period' | undefined;

const HINTS = [
  [
    'amount',
    'amount|amt|price|costs?|total|sum|qty|quantity|count|units|balance|fees?|rate|revenue|sales|salary|budget|' +
      'weight|hours|stock|score|tax|shipping|number of|no of|betrag|preis|menge|anzahl|montant|prix|quantité|' +
      'importe|precio|cantidad|金额|金額|数量',
  ],
  [
    'version',
    'version|ver|release|rev|revision|build|firmware|section|clause|chapter|paragraph|wbs|item|pos',
  ],
  [
    'code',
    'id|code|no|nr|num|number|ref|reference|sku|zip|postcode|plz|account|acct|konto|phone|tel|order|invoice|' +
      'room|floor|\\p{L}+nummer|numéro|número|código',
  ],
  ['period', 'year|yr|fy|quarter|month|week|day|jahr|année|año|anno|年|年度'],
] as const;

const PATTERNS = HINTS.map(([hint, words]) => ({ hint, pattern: new RegExp(` (?:${words}) `, 'u') }));
/** "Cost code" and "Tax year" are named by their last word. */
const DECIDING_ENDING = / (?:id|code|no|nr|number|year) $/;

export function hintIn(name: string): NameHint {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace('#', ' no ');
  const words = ` ${spaced
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ')
    .trim()} `;
  const deciding = words.includes(' version ') ? words : (DECIDING_ENDING.exec(words)?.[0] ?? words);
  return PATTERNS.find(({ pattern }) => pattern.test(deciding))?.hint;
}
