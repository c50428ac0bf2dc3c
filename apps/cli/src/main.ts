import { existsSync } from 'node:fs';
import { CommanderError } from 'commander';
import { program } from './program.ts';

const EXIT_FAILED = 1;
const EXIT_BAD_USAGE = 2;

try {
  if (existsSync('.env')) process.loadEnvFile();
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_BAD_USAGE);
  // A stack helps only with a bug, and those throw the language's own errors.
  const isBug = !(error instanceof Error) || error instanceof TypeError || error instanceof ReferenceError;
  console.error(isBug ? error : `attache: ${explain(error)}`);
  process.exit(EXIT_FAILED);
}

function explain(error: Error): string {
  if (error.name !== 'AttacheError' || !('code' in error)) return error.message;
  if (error.code === 'unreachable')
    return 'No API answers. Start Attache, or set DATA_DIR, or HOST and PORT.';
  return `${String(error.code)}: ${error.message}`;
}
