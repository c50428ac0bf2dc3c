// Everything in bin/ runs before anything is installed: it must work on Node 20, without packages.
import { existsSync } from 'node:fs';
import { build, buildIsCurrent } from './build.js';
import { dependenciesAreCurrent, installDependencies } from './dependencies.js';
import { exclusively } from './lock.js';
import { ensureNode, stopWithWrapper } from './node.js';
import { inRoot } from './root.js';

/** Returns once the right Node is running and dist/ matches the sources. Exits if that cannot be. */
export async function setUp({ needsBuild = true } = {}) {
  try {
    stopWithWrapper();
    await ensureNode();

    const isCheckout = existsSync(inRoot('tsconfig.json'));
    const mustBuild = () => needsBuild && !buildIsCurrent();
    if (!isCheckout || (dependenciesAreCurrent() && !mustBuild())) return;
    await exclusively(async () => {
      if (!dependenciesAreCurrent()) await installDependencies();
      if (mustBuild()) await build();
    });
  } catch (error) {
    console.error(`attache: ${error.message}`);
    process.exit(1);
  }
}
