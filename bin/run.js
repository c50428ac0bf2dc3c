// `node bin/run.js [ARGS…]` installs and builds what is missing, then runs `node ARGS…` under the right Node.
import { setUp } from './setup/index.js';
import { run } from './setup/run.js';

await setUp();
const args = process.argv.slice(2);
if (args.length > 0) process.exitCode = await run(process.execPath, args);
