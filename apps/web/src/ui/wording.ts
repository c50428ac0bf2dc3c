export const formatCount = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatSize(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte');
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1024 ? `${kilobytes} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** Rising numbers as `page 3` or `pages 3, 7–9`. */
export function formatPages(noun: string, pages: number[]): string {
  const firsts = pages.filter((page, index) => pages[index - 1] !== page - 1);
  const lasts = pages.filter((page, index) => pages[index + 1] !== page + 1);
  const ranges = firsts.map((first, index) => [...new Set([first, lasts[index]])].join('–'));
  return `${noun}${pages.length === 1 ? '' : 's'} ${ranges.join(', ')}`;
}

export const formatDate = (date: string): string =>
  new Date(date).toLocaleDateString('en', { day: 'numeric', month: 'short', year: 'numeric' });
