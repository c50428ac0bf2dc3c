import { clip, quote } from './labels.ts';
import { isTiled } from './pixel-pages.ts';
import type { PromptFile } from './types.ts';

const MOST_VALUE_CHARS = 500;

/** The line that stands for a file, and that heads it wherever it appears. */
export function describeFile(file: PromptFile): string {
  if (file.removed) return `<file resource_id=${quote(file.resourceId)}/>`;
  const attributes = {
    resource_id: file.resourceId,
    name: file.filename,
    type: file.mimeType,
    bytes: file.sizeBytes,
    pages: isTiled(file) ? file.frames : file.pages,
    size: file.width && file.height ? `${file.width}x${file.height}` : null,
    frames: file.frames === 1 || isTiled(file) ? null : file.frames,
    sha256: file.contentSha256?.slice(0, 12) ?? null,
    uri: file.uri,
  };
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${quote(clip(String(value), MOST_VALUE_CHARS))}`,
  );
  return `<file ${written.join(' ')}/>`;
}

/** One block for many files; empty for none. */
export function describeFiles(files: readonly PromptFile[]): string {
  return files.map(describeFile).join('\n');
}
