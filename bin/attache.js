#!/usr/bin/env node
import { setUp } from './setup/index.js';

await setUp();
await import('../dist/apps/cli/src/main.js');
