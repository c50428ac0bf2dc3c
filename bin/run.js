// `node bin/run.js [--no-build] [ARGS…]` installs and builds what is missing, then runs `node ARGS…` under the right Node.
import { setUp } from './setup/index.js';
import { run } from './setup/run.js';

const args = process.argv.slice(2).filter((arg) => arg !== '--no-build');
await setUp({ needsBuild: !process.argv.includes('--no-build') });
if (args.length > 0) process.exitCode = await run(process.execPath, args);
