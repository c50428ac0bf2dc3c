import { extract, ExtractError } from '#standalone';

/** A file that cannot be read is reported with its code, and makes the exit code 1 once the rest are done. */
export async function extractFiles(files: string[], { json = false }): Promise<void> {
  const results: object[] = [];
  for (const [index, file] of files.entries()) {
    try {
      const extracted = await extract(file, { resourceId: `file-${index + 1}` });
      for (const { code, detail } of extracted.warnings)
        console.error(`${file}: warning: ${code}: ${detail}`);
      if (json) results.push(extracted);
      else console.log(`${extracted.prompt}\n`);
    } catch (error) {
      if (!(error instanceof ExtractError)) throw error;
      console.error(`${file}: ${error.code}: ${error.message}`);
      // This is our own fault or the machine's, and the stack tells where.
      if (Error.isError(error.cause)) console.error(error.cause);
      results.push({ file, error: error.code });
      process.exitCode = 1;
    }
  }
  if (json) console.log(JSON.stringify(results, null, 2));
}
