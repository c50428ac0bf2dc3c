import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** Only the owner can read the file, and nobody ever sees half of it. */
export function writePrivateJson(path: string, value: unknown): void {
  const draft = `${path}.new`;
  writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, path);
}

export function readPrivateJson(path: string): unknown {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the secrets.
    throw new Error(`${path} is not valid JSON.`);
  }
}
