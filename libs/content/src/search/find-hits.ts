import type { Span } from '#excerpt';
import { buildIndex, matchLocator, searchPassages } from '#ranking';
import type { PictureText, ReadPictures } from '../pictures/picture-texts.ts';
import { excerptAround } from '../text/find-phrase.ts';
import { pageAt } from './guides.ts';
import type { IndexedFile } from './indexed-files.ts';

/** A hit's excerpt goes on for this long after the start of the match, and then has its usual surroundings. */
const MATCH_CHARS = 100;

export interface HitRange {
  from: number;
  limit: number;
}

export interface Source<File> {
  file: File;
  /** Undefined if the file cannot be searched, or not yet. */
  indexed: IndexedFile | undefined;
}

interface Hit<File> {
  file: File;
  page: number | null;
  /** For a hit in a picture, the start of the passage in which the picture stands. */
  offset: number;
  excerpt: string;
  pageLabels: readonly string[];
  /** Whether it has the whole search word for word. */
  isExact: boolean;
}

export interface Findings<File> {
  hits: Hit<File>[];
  /** Where the next hits start among all, or null after the last. */
  next: number | null;
  /** How many passages match in each file that has any. */
  counts: { file: File; count: number }[];
  /** `pages` is null for a file that was not searched at all. */
  unsearched: { file: File; pages: number[] | null; pictures: number[] }[];
  /** Whether any passage has the whole search word for word, and whether each of its words is somewhere. */
  hasExact: boolean;
  hasAllWords: boolean;
}

/** A file's own text, or that of one of its pictures. */
interface Searched<File> {
  file: File;
  indexed: IndexedFile;
  picture?: PictureText;
}

/** Searches the files' text and what has been read of their `pictures`, and loads the excerpts of one range of hits. */
export async function findHits<File>(
  sources: Source<File>[],
  pictures: ReadPictures[],
  text: string,
  { from, limit }: HitRange,
): Promise<Findings<File>> {
  const texts = sources.flatMap(({ file, indexed }) => (indexed ? { file, indexed } : []));
  const inPictures = sources.flatMap(({ file, indexed }, at) =>
    indexed ? (pictures[at]?.texts.map((picture) => ({ file, indexed, picture })) ?? []) : [],
  );
  const pictureParts =
    inPictures.length > 0
      ? buildIndex(inPictures.map(({ picture }) => [{ page: null, skip: 0, text: picture.text }])).parts
      : [];
  const searched: Searched<File>[] = [...texts, ...inPictures];
  const { hits: all, hasAllWords } = await searchPassages(
    [...texts.map(({ indexed }) => indexed.parts), ...pictureParts.map((part) => [part])],
    text,
  );

  const wanted = all.slice(from, from + limit);
  const locate = matchLocator(text);
  const hits: Hit<File>[] = [];
  const loading = [...Map.groupBy(wanted, (hit) => searched[hit.file])].map(async ([source, own]) => {
    const passages = source ? await passagesOf(source, own) : [];
    for (const [at, hit] of own.entries()) {
      if (source) hits[wanted.indexOf(hit)] = hitIn(source, hit, passages[at] ?? '', locate);
    }
  });
  await Promise.all(loading);

  const counts = new Map<File, number>();
  for (const { file } of all.flatMap((hit) => searched[hit.file] ?? []))
    counts.set(file, (counts.get(file) ?? 0) + 1);
  return {
    hits,
    next: from + limit < all.length ? from + limit : null,
    counts: Array.from(counts, ([file, count]) => ({ file, count })),
    unsearched: sources
      .map(({ file, indexed }, at) => ({
        file,
        pages: indexed?.view.pagesWithoutText ?? null,
        pictures: pictures[at]?.unread ?? [],
      }))
      .filter(({ pages, pictures }) => pages?.length !== 0 || pictures.length > 0),
    hasExact: all.some(({ isExact }) => isExact),
    hasAllWords,
  };
}

async function passagesOf({ indexed, picture }: Searched<unknown>, spans: Span[]): Promise<string[]> {
  if (picture) return spans.map(({ skip, chars }) => picture.text.slice(skip, skip + chars));
  return (await indexed.view.passages(spans)).map(({ text }) => text);
}

function hitIn<File>(
  { file, indexed, picture }: Searched<File>,
  hit: Span & { isExact: boolean },
  passage: string,
  locate: (passage: string) => number,
): Hit<File> {
  const start = locate(passage);
  const offset = picture ? indexed.view.offsetOf(picture.span) : indexed.view.offsetOf(hit) + start;
  const label = picture ? `[Picture ${picture.picture}, read by OCR] ` : '';
  const excerpt = label + excerptAround(passage, start, start + MATCH_CHARS);
  return {
    file,
    page: pageAt(indexed, offset),
    offset,
    excerpt,
    pageLabels: indexed.pageLabels,
    isExact: hit.isExact,
  };
}
