import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Call, Reply } from './library-runner.ts';
import { measure, type Effort, type Figures } from './measure.ts';

/** A library's bare call, in a fresh process that is warmed up first. */
export async function measureLibrary(call: Call, effort?: Effort): Promise<Figures> {
  const child = fork(new URL('library-runner.ts', import.meta.url), {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const run = async () => {
    child.send(call);
    const [reply]: Reply[] = await Promise.race([once(child, 'message'), exited]);
    if (!reply?.chars) throw new Error(`${call.library} gave no text for ${call.path}`);
    return reply.ms;
  };
  try {
    return await measure({ name: call.library, pids: [child.pid] }, () => run, effort);
  } finally {
    child.kill();
    await exited;
  }
}
