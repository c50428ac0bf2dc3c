/** Quoted and escaped text, padding, and colours. */
const LITERAL = /"[^"]*"|[\\_*].|\[[a-z]{3,7}\d*\]/gi;
const FIXED_POINT = /^[-+( \p{Sc}]*(#,##)?0(?:\.(0+))?(%?)[) \p{Sc}]*$/u;
/** Below this, a double has digits to spare for telling which way it rounds. */
const MOST_UNITS = 1e12;

/** The nearest whole number. Undefined when it is too close to call, which is left to numfmt. */
export function roundedUnits(exact: number): number | undefined {
  const units = Math.round(exact);
  return units < MOST_UNITS && Math.abs(exact - units) < 0.49 ? units : undefined;
}

/**
 * Gives a fast formatter for simple patterns of money and percentages, which a large sheet applies a million times.
 * It calls the slow, general formatter `show` once, to learn what stands before and after the digits. It gives
 * undefined for a value that rounds too closely to call, and the caller then uses `show`.
 */
export function fixedPointText(
  pattern: string,
  show: (value: number) => string,
): ((value: number) => string | undefined) | undefined {
  const [first = '', second] = pattern.replace(LITERAL, ' ').split(';');
  const positive = sectionText(first, (size) => show(size));
  const negative = sectionText(second ?? first, (size) => show(-size));
  if (!positive || !negative || /\[[<=>]/.test(pattern)) return undefined;
  return (value) => (value < 0 ? negative(-value) : positive(value));
}

function sectionText(codes: string, show: (size: number) => string) {
  const match = FIXED_POINT.exec(codes);
  if (!match) return undefined;
  const [, grouping, { length: places } = '', percent] = match;
  const scale = 10 ** (places + (percent ? 2 : 0));

  function digitsOf(units: number): string {
    const digits = String(units).padStart(places + 1, '0');
    let end = digits.length - places;
    let text = places > 0 ? `.${digits.slice(end)}` : '';
    for (; grouping && end > 3; end -= 3) text = `,${digits.slice(end - 3, end)}${text}`;
    return digits.slice(0, end) + text;
  }

  const sample = 987_654_321;
  const [before, after, more] = show(sample / scale).split(digitsOf(sample));
  if (before === undefined || after === undefined || more !== undefined) return undefined;
  return (size: number) => {
    const units = roundedUnits(size * scale);
    return units ? before + digitsOf(units) + after : undefined;
  };
}
