export type Shift = 'super' | 'sub';

const PLAIN = '0123456789+-−=() ';
const SHIFTED = { super: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ' };

/** Keeps a raised or lowered number apart from its neighbour, or 10³ would read as 103. Words stay as they are. */
export function shiftDigits(text: string, shift: Shift): string {
  if (/\p{L}|&/u.test(text)) return text;
  return text.replace(/./g, (character) => SHIFTED[shift][PLAIN.indexOf(character)] ?? character);
}
