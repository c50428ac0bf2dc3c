import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { inRoot, readJson, root } from './root.js';
import { runStep } from './run.js';

const SOURCES = ['apps', 'libs', 'bin/setup', 'tsconfig.json', 'package-lock.json'];
const IGNORED = /\.spec\.ts$|\.tsbuildinfo$|\/node_modules$|^dist\/stamp\.json$/;
const STAMP = 'dist/stamp.json';

export const compiler = inRoot('node_modules/typescript/bin/tsc');

/** Each step runs under Node in the checkout's root, and writes below dist/. */
const STEPS = [
  { title: 'Building the client', args: [compiler, '-p', 'libs/client', '--noCheck'] },
  { title: 'Building the server', args: [compiler, '-p', 'tsconfig.json', '--noCheck'] },
  { title: "Building the library's types", args: [compiler, '-p', 'libs/standalone/tsconfig.types.json'] },
  { title: 'Building the page', args: [inRoot('node_modules/vite/bin/vite.js'), 'build', 'apps/web'] },
];

export function buildIsCurrent() {
  return isDeepStrictEqual(readJson(STAMP), { sources: survey(SOURCES), outputs: survey(['dist']) });
}

export async function build() {
  const sources = survey(SOURCES);
  if (!canBuildOn(readJson(STAMP), sources)) rmSync(inRoot('dist'), { recursive: true, force: true });
  rmSync(inRoot(STAMP), { force: true });

  for (const { title, args } of STEPS) await runStep(title, process.execPath, args, { cwd: root });
  // The launcher finds its servers with these scripts, and the compiler emits only TypeScript.
  for (const name of ['programs.js', 'run.js'])
    cpSync(inRoot('bin/setup', name), inRoot('dist/bin/setup', name));

  writeFileSync(inRoot(STAMP), JSON.stringify({ sources, outputs: survey(['dist']) }));
}

/** An incremental build neither removes the output of a deleted source nor repairs an altered output. */
function canBuildOn(stamp, sources) {
  return (
    stamp !== undefined &&
    Object.keys(stamp.sources).every((path) => path in sources) &&
    isDeepStrictEqual(stamp.outputs, survey(['dist']))
  );
}

/** The size and time of every file at or below these paths. */
function survey(paths, found = {}) {
  for (const path of paths) {
    const stats = IGNORED.test(path) ? undefined : statSync(`${root}/${path}`, { throwIfNoEntry: false });
    if (!stats) continue;
    if (stats.isFile()) found[path] = `${stats.size} ${stats.mtimeMs}`;
    else
      survey(
        readdirSync(inRoot(path)).map((name) => `${path}/${name}`),
        found,
      );
  }
  return found;
}
