import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs a program in this one's place: stop signals are passed on, and its exit code is returned. */
export async function run(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  const forward = (signal) => child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return code ?? 128 + constants.signals[signal];
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

/** Runs one step of the set-up. All it prints goes to stderr, because stdout belongs to the command. */
export async function runStep(title, command, args, options = {}) {
  console.error(`${title}…`);
  const code = await run(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (code !== 0) throw new Error(`${title} failed with exit code ${code}.`);
}
