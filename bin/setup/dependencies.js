import { lstatSync } from 'node:fs';
import { inRoot, readJson, root } from './root.js';
import { runStep } from './run.js';

export function dependenciesAreCurrent() {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(inRoot('node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return true;

  // npm writes this record last, so an interrupted install has none.
  const installed = readJson('node_modules/.package-lock.json')?.packages ?? {};
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, wanted]) =>
      path === '' || wanted.optional || wanted.devOptional || installed[path]?.version === wanted.version,
  );
}

export async function installDependencies() {
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  // The npm that the user ran knows their registry. One that came with a fetched Node may not.
  const usersNpm = process.env.npm_execpath;
  const [command, ...rest] = usersNpm?.endsWith('npm-cli.js') ? [process.execPath, usersNpm] : ['npm'];
  await runStep('Installing packages', command, [...rest, ...args], { cwd: root });
}
