const COMMON = ['settings', 'common'];
const PLUMBING = [...COMMON, 'excerpt', 'events', 'jobs', 'metrics'];

/** What each lib may import. A lib that is not listed may import none. */
const LIBS = {
  cleanup: [...PLUMBING, 'attachments', 'conversations', 'sessions', 'storage'],
  turns: [
    ...PLUMBING,
    'messages',
    'attachments',
    'conversations',
    'sessions',
    'reading',
    'texts',
    'prompt',
    'models',
  ],
  messages: [...PLUMBING, 'attachments', 'conversations', 'sessions', 'prompt'],
  uploads: [...PLUMBING, 'attachments', 'conversations', 'sessions', 'storage', 'extraction', 'models'],
  processing: [...PLUMBING, 'attachments', 'parsing', 'texts', 'storage', 'extraction', 'models'],
  reading: [...PLUMBING, 'attachments', 'parsing', 'texts', 'sessions', 'storage', 'extraction'],
  attachments: [...PLUMBING, 'texts', 'extraction'],
  parsing: [...PLUMBING, 'storage', 'extraction'],
  conversations: PLUMBING,
  sessions: PLUMBING,
  storage: PLUMBING,
  texts: PLUMBING,
  models: COMMON,
  metrics: COMMON,
  jobs: COMMON,
  events: COMMON,
  common: ['settings'],
  prompt: ['excerpt'],
  ranking: ['excerpt'],
  extraction: ['excerpt'],
};

const below = (lib) => (LIBS[lib] ?? []).flatMap((other) => [other, ...below(other)]);
const inLibs = (names) => `^libs/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    ...Object.entries(LIBS).flatMap(([lib, allowed]) => [
      forbid(
        `imports-of-${lib}`,
        { path: inLibs([lib]) },
        { path: '^libs/', pathNot: inLibs([lib, ...allowed]), dependencyTypesNot: ['type-only'] },
      ),
      // What a lib's imports take and give may be typed further down.
      forbid(
        `types-of-${lib}`,
        { path: inLibs([lib]) },
        { path: '^libs/', pathNot: inLibs([lib, ...new Set(below(lib))]) },
      ),
    ]),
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
