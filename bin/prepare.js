// npm's `prepare` hook, which is the only one that runs when Attache is installed from a git URL.
import { existsSync } from 'node:fs';
import { build, buildIsCurrent, compiler } from './setup/build.js';

// It also runs after `npm ci --omit=dev`, when there is nothing to build with.
if (existsSync(compiler) && !buildIsCurrent()) await build();
