/** Pure, so every lib but the client may import it. */
const PURE = ['excerpt'];
const PLUMBING = [...PURE, 'common', 'jobs', 'events'];

/** What each lib may import. A lib that is not listed may import none. */
const LIBS = {
  cleanup: [...PLUMBING, 'messages', 'attachments', 'conversations', 'sessions', 'storage'],
  turns: [...PLUMBING, 'messages', 'reading', 'prompt', 'models'],
  messages: [...PLUMBING, 'attachments', 'conversations'],
  uploads: [...PLUMBING, 'attachments', 'storage', 'extraction', 'models'],
  processing: [...PLUMBING, 'attachments', 'storage', 'extraction', 'models'],
  reading: [...PLUMBING, 'attachments', 'storage', 'extraction'],
  attachments: [...PLUMBING, 'conversations'],
  conversations: [...PLUMBING, 'sessions'],
  sessions: PLUMBING,
  storage: PLUMBING,
  prompt: PLUMBING,
  models: PLUMBING,
  jobs: PLUMBING,
  events: PLUMBING,
  extraction: PURE,
  common: PURE,
};

const inLibs = (names) => `^libs/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    ...Object.entries(LIBS).map(([lib, allowed]) =>
      forbid(
        `imports-of-${lib}`,
        { path: inLibs([lib]) },
        { path: '^libs/', pathNot: inLibs([lib, ...allowed]) },
      ),
    ),
    forbid(
      'imports-of-unlisted-lib',
      { path: '^(libs/[^/]+)/', pathNot: inLibs(Object.keys(LIBS)) },
      { path: '^libs/', pathNot: '^$1/' },
    ),
    forbid(
      'only-through-index',
      { path: '^((?:apps|libs)/[^/]+)/' },
      { path: '^libs/', pathNot: ['^$1/', '^libs/[^/]+/src/index\\.ts$'] },
    ),
    forbid('libs-know-no-app', { path: '^libs/' }, { path: '^(apps|bin)/' }),
    forbid(
      'apps-stay-apart',
      { path: '^(apps/[^/]+)/', pathNot: '^apps/cli/' },
      { path: '^apps/', pathNot: '^$1/' },
    ),
    forbid(
      'cli-only-starts-roles',
      { path: '^apps/cli/' },
      { path: '^apps/', pathNot: ['^apps/cli/', '^apps/(api|worker)/src/main\\.ts$'] },
    ),
    forbid(
      'web-uses-only-the-client',
      { path: '^apps/web/' },
      { path: '^libs/', pathNot: inLibs(['client']) },
    ),
    forbid(
      'extraction-has-no-nest-or-database',
      { path: inLibs(['extraction']) },
      { path: 'node_modules/(@nestjs|typeorm|pg|ioredis|bullmq)/' },
    ),
    forbid('no-tests-in-the-product', {}, { path: '^test/' }),
  ],
  options: {
    exclude: '\\.spec\\.ts$',
    doNotFollow: 'node_modules',
    preserveSymlinks: true,
    // Without this, a cycle of type-only imports goes unseen.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['source', 'import', 'require', 'node', 'default', 'types'],
    },
  },
};
