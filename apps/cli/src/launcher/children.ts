import { messageOf } from '../message-of.ts';
import type { Service } from '../servers/service.ts';
import { Supervisor } from '../servers/supervisor.ts';
import type { ProcessRegistry } from './process-registry.ts';

/** The launcher's child processes, in tiers: each needs those before it, and so stops before them. */
export class Children {
  readonly pids: Record<string, number> = {};
  /** Called when `pids` has changed. */
  onChange?: () => void;
  readonly #tiers: Supervisor[][] = [];
  readonly #registry: ProcessRegistry;

  constructor(registry: ProcessRegistry) {
    this.#registry = registry;
  }

  /** They all have a pid when this returns, and are ready when it resolves. */
  async startTier(services: Service[], signal: AbortSignal): Promise<void> {
    const tier = services.map((service) => this.#supervise(service));
    this.#tiers.push(tier);
    await Promise.all(tier.map((supervisor) => supervisor.start(signal)));
  }

  async stop(): Promise<void> {
    for (const tier of this.#tiers.toReversed()) await Promise.all(tier.map((child) => child.stop()));
  }

  #supervise(service: Service): Supervisor {
    const { name, logFile } = service;
    return new Supervisor(service)
      .on('spawned', (pid) => {
        const previous = this.pids[name];
        this.pids[name] = pid;
        try {
          if (previous) this.#registry.remove({ name, pid: previous });
          this.#registry.add({ name, pid });
          this.onChange?.();
        } catch (error) {
          // A full disk may be why the child died. It must not end the one process that restarts it.
          console.error(`Could not record the pid of ${name}: ${messageOf(error)}`);
        }
      })
      .on('died', (cause) => {
        console.error(`${name} ended (${cause}) and is being restarted.${logFile ? ` See ${logFile}.` : ''}`);
      });
  }
}
