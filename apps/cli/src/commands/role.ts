const MAINS = {
  api: () => import('../../../api/src/main.ts'),
  worker: () => import('../../../worker/src/main.ts'),
};

/** Turns this process into the API or a worker. */
export async function becomeRole(name: keyof typeof MAINS): Promise<void> {
  await MAINS[name]();
  // Under `attache start`, the launcher waits to hear this.
  process.send?.('ready', () => process.channel?.unref());
}
