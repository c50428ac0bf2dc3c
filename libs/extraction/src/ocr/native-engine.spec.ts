import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { Mode } from './line.ts';
import { readNatively } from './native-engine.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-test-'));
afterAll(() => rmSync(folder, { recursive: true }));
jest.setTimeout(60_000);

/** A shell script in Tesseract's place. */
function program(name: string, script: string): string {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  return join(folder, name);
}

const read = (path: string, spareMb = 500) =>
  readNatively(
    { path, memoryMb: process.memoryUsage.rss() / 2 ** 20 + spareMb },
    Buffer.from('R&amp;D'),
    Mode.block,
  );

async function until(isSo: () => boolean) {
  while (!isSo()) await setTimeout(20);
}

(process.platform === 'linux' ? describe : describe.skip)('the Tesseract program', () => {
  const page = (word: string) => `<div class='ocr_page'>
    <span class='ocr_header' title='bbox 10 20 110 60; baseline 0.02 -8; x_size 35'>
      <span class='ocrx_word' title='bbox 10 20 50 60; x_wconf 96'><strong>${word}</strong></span>
      <span class='ocrx_word' title='bbox 60 20 110 60; x_wconf 80'>costs</span>
    </span></div>`;

  it('is given the picture, and its answer is read', async () => {
    expect(await read(program('echoing', `echo "${page('$(cat $1)')}"`))).toEqual([
      {
        text: 'R&D costs\n',
        confidence: 88,
        baseline: { y0: 52, y1: 54 },
        rowAttributes: { rowHeight: 35 },
        words: [
          { text: 'R&D', confidence: 96, bbox: { x0: 10, x1: 50 } },
          { text: 'costs', confidence: 80, bbox: { x0: 60, x1: 110 } },
        ],
      },
    ]);
  });

  it('gives nothing when it is missing, fails or writes no page', async () => {
    expect(await read(join(folder, 'missing'))).toBeNull();
    expect(await read(program('failing', `echo "${page('half')}"; exit 1`))).toBeNull();
    expect(await read(program('silent', 'exit 0'))).toBeNull();
  });

  it('gets only the memory that the parser has left', async () => {
    const greedy = program('greedy', `dd if=/dev/zero of=/dev/null bs=200M count=1 && echo "${page('all')}"`);
    expect(await read(greedy, 400)).toHaveLength(1);
    expect(await read(greedy, 100)).toBeNull();
  });

  it('ends with a parser that is killed', async () => {
    const pidFile = join(folder, 'pid');
    const path = program('stuck', `echo $$ >${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec sleep 100`);
    const script = `
      import { readNatively } from ${JSON.stringify(new URL('native-engine.ts', import.meta.url))};
      await readNatively(${JSON.stringify({ path, memoryMb: 1000 })}, Buffer.alloc(1), '6');`;
    const parser = spawn(process.execPath, ['--input-type=module', '--eval', script]);
    await until(() => existsSync(pidFile));
    const status = `/proc/${readFileSync(pidFile, 'utf8').trim()}/status`;
    const isRunning = () => {
      try {
        return !readFileSync(status, 'utf8').includes('zombie');
      } catch {
        return false;
      }
    };
    expect(isRunning()).toBe(true);
    parser.kill('SIGKILL');
    await until(() => !isRunning());
  });
});
