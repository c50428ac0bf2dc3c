import type { ZipArchive } from '../../zip-archive.ts';
import type { StoredPicture } from '../reader.ts';

const RASTER = /\.(?:png|jpe?g|gif|webp|tiff?)$/i;
/** A picture that is no larger than this either way is an icon or a bullet. */
const LARGEST_ICON_POINTS = 32;

/** Sizes are in points. A size of 0 is unknown. */
export function isIcon(width: number, height: number): boolean {
  return width > 0 && height > 0 && Math.max(width, height) <= LARGEST_ICON_POINTS;
}

export function chartDescription(title = ''): string {
  return title.trim() ? `Chart: ${title}` : 'Chart';
}

/** Undefined for a drawing in a vector format, and for a picture that the package only links to. */
export function storedPicture(zip: ZipArchive, part = ''): StoredPicture | undefined {
  return RASTER.test(part) && zip.has(part) ? { bytes: () => zip.buffer(part) } : undefined;
}
