import { mkdtempDisposable, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import { languageCodes, languageFile } from './languages.ts';
import { type Line, Mode } from './line.ts';

/** Long enough to last from one page of a scan to the next. Ending the thread frees its WASM memory. */
const IDLE_MS = 5000;

const PAGE_MODES = { [Mode.columns]: PSM.AUTO, [Mode.block]: PSM.SINGLE_BLOCK };

let idle: { languages: string; worker: Worker; timer: NodeJS.Timeout } | undefined;

/** The lines of text in an image file, read by Tesseract's WebAssembly build on a thread of this process. */
export async function readWithWasm(languages: string, image: Buffer, mode: Mode): Promise<Line[]> {
  const worker = takeIdle(languages) ?? (await startWorker(languages));
  try {
    await worker.setParameters({ tessedit_pageseg_mode: PAGE_MODES[mode] });
    const { data } = await worker.recognize(image, {}, { text: false, blocks: true });
    stopIdle();
    idle = { languages, worker, timer: setTimeout(stopIdle, IDLE_MS) };
    return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs).flatMap(({ lines }) => lines);
  } catch (error) {
    await worker.terminate();
    throw error;
  }
}

function takeIdle(languages: string): Worker | undefined {
  if (idle?.languages !== languages) return undefined;
  const { worker, timer } = idle;
  clearTimeout(timer);
  idle = undefined;
  return worker;
}

/** Ends the thread that is kept for the next page. */
export function stopIdle(): void {
  if (idle) void takeIdle(idle.languages)?.terminate();
}

async function startWorker(languages: string): Promise<Worker> {
  const codes = languageCodes(languages);
  // tesseract.js looks for all languages in one folder, and each has a package of its own.
  await using folder = await mkdtempDisposable(join(tmpdir(), 'attache-ocr-'));
  await Promise.all(
    codes.map((code) => symlink(installed(code), join(folder.path, `${code}.traineddata.gz`))),
  );
  const worker = await new Promise<Worker>((resolve, reject) => {
    // A start that fails is reported to `errorHandler` alone.
    const options = { langPath: folder.path, cacheMethod: 'none', errorHandler: reject };
    createWorker(codes, OEM.LSTM_ONLY, options).then(resolve, reject);
  });
  // Tesseract's notes would otherwise go to the log.
  await worker.setParameters({ debug_file: '/dev/null' });
  return worker;
}

function installed(code: string): string {
  const file = languageFile(code);
  if (!file) throw new Error(`The OCR language "${code}" is not installed`);
  return file;
}
