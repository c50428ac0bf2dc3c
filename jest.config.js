const typescript = {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': [
      'ts-jest',
      {
        useESM: true,
        tsconfig: {
          isolatedModules: true,
          esModuleInterop: true,
          module: 'esnext',
          rewriteRelativeImportExtensions: false,
        },
        diagnostics: false,
      },
    ],
  },
};

export default {
  testTimeout: 60_000,
  // Suites wait much of their time, so three suit two cores. Many more would use up PostgreSQL's connections.
  maxWorkers: 3,
  projects: [
    {
      ...typescript,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs}/**/*.spec.ts'],
      // Unit tests import the source, so they need no build.
      moduleNameMapper: { '^#([a-z-]+)$': '<rootDir>/libs/$1/src/index.ts' },
    },
    {
      // Here `#lib` imports resolve to the build in dist/, so these tests run the code that ships.
      ...typescript,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/**/*.e2e.ts'],
      // Jest runs these only when a suite of this project is selected.
      globalSetup: '<rootDir>/test/support/global-setup.ts',
      globalTeardown: '<rootDir>/test/support/global-teardown.ts',
    },
  ],
};
