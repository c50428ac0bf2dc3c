/** A picture that is no larger than this either way is an icon or a bullet. */
const LARGEST_ICON_POINTS = 32;

/** Sizes are in points. A size of 0 is unknown. */
export function isIcon(width: number, height: number): boolean {
  return width > 0 && height > 0 && Math.max(width, height) <= LARGEST_ICON_POINTS;
}

export function chartDescription(title = ''): string {
  return title.trim() ? `Chart: ${title}` : 'Chart';
}
