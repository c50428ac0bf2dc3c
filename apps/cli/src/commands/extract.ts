import { ExtractionError, ParserPool } from '#extraction';
import { loadSettings, mebibytes } from '#settings';
import { readFile } from '../extract/read-file.ts';
import { Refusal } from '../local-file.ts';

/** A file that cannot be read is reported with its code, and makes the exit code 1 once the rest are done. */
export async function extract(files: string[], { json = false }): Promise<void> {
  const settings = loadSettings(process.env);
  const pool = new ParserPool({
    size: 1,
    warm: false,
    background: false,
    memoryMb: settings.PARSER_MEMORY_MB,
    limits: { megapixels: settings.MAX_MEGAPIXELS, unzippedBytes: mebibytes(settings.MAX_UNZIPPED_MB) },
  });

  const results: object[] = [];
  try {
    for (const [index, file] of files.entries()) {
      try {
        const reading = await readFile(file, `file-${index + 1}`, pool, settings);
        for (const { code, detail } of reading.warnings)
          console.error(`${file}: warning: ${code}: ${detail}`);
        if (json) results.push({ file, error: null, ...reading });
        else console.log(`${reading.prompt}\n`);
      } catch (error) {
        if (!(error instanceof ExtractionError || error instanceof Refusal)) throw error;
        console.error([file, error.code, error.advice].filter(Boolean).join(': '));
        // This is our own fault or the machine's, and the stack tells where.
        if (Error.isError(error.cause)) console.error(error.cause);
        results.push({ file, error: error.code });
        process.exitCode = 1;
      }
    }
  } finally {
    await pool.close();
  }
  if (json) console.log(JSON.stringify(results, null, 2));
}
