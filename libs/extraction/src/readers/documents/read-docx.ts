import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { DocumentPackage } from './document-package.ts';
import { attributeOf, commentText, elements, moveToParagraphEnd, withMargins } from './markup.ts';
import { paragraph, run, spellOut } from './word-markup.ts';

const BODY = /^word\/document\d*\.xml$/i;
const OTHER_STORIES = /^word\/(footnotes|endnotes|header\d*|footer\d*)\.xml$/i;
const COMMENT_MARK = /<w:commentReference [^<>]*\/>/;

/** More than a message usually carries. */
const OPENING_CHARS = 80_000;
/** A paragraph that shows, in the converter's output, where the opening ends. */
const SEAM = 'openingend7c1e94b0';
const SEAM_LINE = new RegExp(`^.*${SEAM}.*\\n*`, 'm');

export const readDocx: Reader = async (source, limits) => {
  const document = await DocumentPackage.open(source, limits);
  const comments = commentsById(document.readOne('word/comments.xml'));
  const commentAt = (mark: string) => run(comments.get(attributeOf(mark, 'w:id')) ?? '');
  const prepare = (xml: string) => moveToParagraphEnd(spellOut(xml), COMMENT_MARK, commentAt);
  document.amend(OTHER_STORIES, prepare);
  const headers = document.read(/^word\/header\d*\.xml$/i);
  const footers = document.read(/^word\/footer\d*\.xml$/i);
  return singleSection(withMargins(bodyText(document, prepare), headers, footers));
};

/** The converter cannot stop early, so it gets a long body's opening first, and all of it only on demand. */
async function* bodyText(document: DocumentPackage, prepare: (xml: string) => string) {
  const [xml = ''] = document.read(BODY);
  const convert = (body: string) => {
    document.amend(BODY, () => prepare(body));
    return document.toMarkdown();
  };
  const end = openingEnd(xml);
  const opening = xml.slice(0, end) + paragraph(SEAM);
  const [start = '', afterSeam] = end
    ? (await convert(`${opening}</w:body></w:document>`)).split(SEAM_LINE)
    : [];
  if (afterSeam === undefined) {
    yield await convert(xml);
  } else {
    yield start;
    yield (await convert(opening + xml.slice(end))).split(SEAM_LINE).slice(1).join('');
  }
}

/** Where the first paragraph or table of the body ends that has enough text before it. */
function openingEnd(xml: string): number | undefined {
  let chars = 0;
  let depth = 0;
  const tags = /<w:t(?: [^<>]*)?>([^<]*)|<(\/?)(?:w:p|w:tbl|mc:AlternateContent)(?: [^<>]*)?(?<!\/)>/g;
  for (const { 0: found, 1: text, 2: slash, index } of xml.matchAll(tags)) {
    if (text !== undefined) chars += text.length;
    else depth += slash ? -1 : 1;
    if (slash && depth === 0 && chars > OPENING_CHARS) return index + found.length;
  }
  return undefined;
}

function commentsById(xml: string): Map<string | undefined, string> {
  const comments = Array.from(xml.matchAll(elements('w:comment')), ([comment]) => comment);
  return new Map(
    comments.map((it) => [attributeOf(it, 'w:id'), commentText(attributeOf(it, 'w:author'), it)]),
  );
}
