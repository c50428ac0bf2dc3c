const GROUND = ['settings', 'common', 'excerpt'];

/** What each lib may import, from the top layer down. A lib that is not listed may import none. */
const LIBS = {
  turns: [
    ...GROUND,
    'ranking',
    'tools',
    'content',
    'conversations',
    'attachments',
    'sessions',
    'prompt',
    'models',
  ],
  tools: [...GROUND, 'content', 'attachments', 'prompt'],
  uploads: [
    ...GROUND,
    'conversations',
    'attachments',
    'files',
    'sessions',
    'storage',
    'extraction',
    'models',
  ],
  cleanup: [...GROUND, 'conversations', 'attachments', 'files', 'sessions', 'storage'],
  content: [...GROUND, 'ranking', 'attachments', 'files', 'sessions', 'storage', 'extraction', 'models'],
  conversations: [...GROUND, 'attachments', 'files', 'sessions', 'prompt'],
  attachments: [...GROUND, 'files'],
  files: [...GROUND, 'storage', 'extraction'],
  sessions: GROUND,
  storage: GROUND,
  models: ['settings', 'common'],
  standalone: ['settings', 'limits', 'excerpt', 'extraction', 'prompt'],
  prompt: ['excerpt'],
  ranking: ['excerpt'],
  extraction: ['excerpt'],
  common: ['settings'],
  settings: ['limits'],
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
