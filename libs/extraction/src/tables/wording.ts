const LONGEST_QUOTATION = 40;

export function count(amount: number, thing: string): string {
  return `${amount} ${thing}${amount === 1 ? '' : 's'}`;
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** A short piece of the file, on one line and in single quotes. */
export function quoteText(text: string): string {
  return `'${shortened(text.replace(/\s+/g, ' '), LONGEST_QUOTATION)}'`;
}

/** Lists the first few items, and says how many more there are. */
export function listSome(items: string[], most: number): string {
  const more = items.length - most;
  return items.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
