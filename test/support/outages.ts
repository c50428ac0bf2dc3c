import type { Installation } from './installation.ts';

/** Kills the API, runs `meanwhile`, and starts it again at the same address. */
export async function withoutApi(installation: Installation, meanwhile: () => Promise<unknown>) {
  await installation.api.stop();
  try {
    await meanwhile();
  } finally {
    installation.api = await installation.startApi({ PORT: new URL(installation.url).port });
  }
}

/** Files stay pending while `meanwhile` runs. */
export async function withoutWorker(installation: Installation, meanwhile: () => Promise<unknown>) {
  installation.worker.process.kill('SIGSTOP');
  try {
    await meanwhile();
  } finally {
    installation.worker.process.kill('SIGCONT');
  }
}
