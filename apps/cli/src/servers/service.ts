/** How to run one long-lived child process. */
export interface Service {
  name: 'api' | 'worker' | 'postgres' | 'redis' | 'minio';
  /** The program and its arguments. A wrapper must `exec`, so that the child's pid is the server's. */
  command: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  user?: { uid: number; gid: number };
  /** Without one, the child writes to this process's output. */
  logFile?: string;
  /** Resolves if the service answers now. Without one, the child sends a message when it is ready. */
  probe?: () => Promise<unknown>;
}

/** A server that runs on this machine, and the settings with which Attache reaches it. */
export interface LocalServer extends Service {
  settings: Record<string, string>;
}

export interface ServerOptions {
  /** The server's own folder, which exists. */
  folder: string;
  port: number;
  password: string;
}

export const LOOPBACK = '127.0.0.1';
export const PROBE_TIMEOUT_MS = 2000;

/** PostgreSQL takes SIGTERM to mean "wait until every client has left". */
export const stopSignalOf = (name: string): NodeJS.Signals => (name === 'postgres' ? 'SIGINT' : 'SIGTERM');

export async function probeHttp(url: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${body}`);
}
