import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import type { Service } from './service.ts';

const NOBODY = 65534;

interface Account extends Pick<Service, 'user'> {
  /** Goes before the command. */
  wrapper: string[];
}

/** Ways for root to be someone else, the least powerful first. The later ones reach below a 0700 folder. */
const WAYS: (Account & { owner: number })[] = [
  { owner: NOBODY, wrapper: [], user: { uid: NOBODY, gid: NOBODY } },
  { owner: 0, wrapper: ['unshare', '--user', `--map-user=${NOBODY}`, `--map-group=${NOBODY}`] },
  // Containers usually forbid user namespaces.
  {
    owner: NOBODY,
    wrapper: [
      ...['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'],
      ...['--securebits=+no_setuid_fixup', '--inh-caps=+dac_override', '--ambient-caps=+dac_override'],
    ],
  },
];

/** PostgreSQL refuses to run as root. Finds an account that can run `program`, and gives it `folder`. */
export function unprivilegedAccount(program: string, folder: string): Account {
  if (process.getuid?.() !== 0) return { wrapper: [] };

  const check = ['/bin/sh', '-c', 'test -d "$1" && "$0" --version', program, folder];
  const way = WAYS.find(({ wrapper, user }) => {
    const [command = '', ...args] = [...wrapper, ...check];
    return spawnSync(command, args, { ...user, cwd: '/' }).status === 0;
  });
  if (!way) {
    throw new Error(
      `PostgreSQL does not run as root, and no other user can reach ${program} and ${folder}. ` +
        'Start Attache as an ordinary user, or set DATABASE_URL.',
    );
  }
  if (statSync(folder).uid !== way.owner) execFileSync('chown', ['-R', `${way.owner}:${way.owner}`, folder]);
  return way;
}
