// Runs a Node script against a fresh Attache, which it finds through `--url` and SERVICE_KEY.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../bin/setup/run.js';
import { launch } from '../test/support/launcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-ci-'));
try {
  const running = await launch(folder);
  const env = { ...process.env, SERVICE_KEY: running.run().env.SERVICE_KEY };
  process.exitCode = await run(process.execPath, [...process.argv.slice(2), '--url', running.url], { env });
  await running.cli.stop();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
