import { quote } from './labels.ts';
import type { PromptFile } from './types.ts';

const MOST_VALUE_CHARS = 500;

/** The line that stands for a file, and that heads it wherever it appears. */
export function describeFile(file: PromptFile): string {
  const attributes = {
    resource_id: file.resourceId,
    name: file.filename,
    type: file.mimeType,
    bytes: file.sizeBytes,
    pages: file.pages,
    size: file.width && file.height ? `${file.width}x${file.height}` : null,
    frames: file.frames === 1 ? null : file.frames,
    sha256: file.contentSha256?.slice(0, 12) ?? null,
    uri: file.uri,
  };
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${quote(clip(String(value)))}`,
  );
  return `<file ${written.join(' ')}/>`;
}

/** One block for many files; empty for none. */
export function describeFiles(files: readonly PromptFile[]): string {
  return files.map(describeFile).join('\n');
}

function clip(value: string): string {
  return value.length > MOST_VALUE_CHARS ? `${value.slice(0, MOST_VALUE_CHARS).toWellFormed()}…` : value;
}
