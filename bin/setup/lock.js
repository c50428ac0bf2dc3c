import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { root } from './root.js';

/**
 * Lets one process at a time set up this checkout. The lock is an abstract socket, which the kernel frees
 * however its holder dies. Only Linux has those; elsewhere the work runs without a lock.
 */
export async function exclusively(work) {
  if (process.platform !== 'linux') return work();

  const name = `\0attache-setup-${createHash('sha256').update(root).digest('hex')}`;
  const lock = createServer();
  for (let attempt = 0; !lock.listening; attempt++) {
    await once(lock.listen(name), 'listening').catch(async (error) => {
      if (error.code !== 'EADDRINUSE') throw error;
      if (attempt === 0) console.error('Waiting for another set-up of this checkout…');
      await setTimeout(200);
    });
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}
