import config from '../../jest.config.js';

// Kept apart from `npm test`, because these turns cost money.
export default {
  ...config.projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'real models',
  rootDir: '../..',
  testMatch: ['<rootDir>/test/real-models/*.real.ts'],
  testTimeout: 600_000,
};
