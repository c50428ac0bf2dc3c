import { loadSettings } from './settings.ts';

it.each([
  ['HISTORY_CHARS', 'lots', 'must be a number'],
  ['HISTORY_CHARS', '0', 'must be more than 0'],
  ['HISTORY_CHARS', '1.5', 'must be a whole number'],
  ['PORT', '70000', 'must be at most 65535'],
  ['URL_TTL_S', '9999999', 'must be at most 604800'],
  ['S3_ENDPOINT', 'https://store.example/files', 'must have no path'],
  ['STALE_MARGIN_S', '-1', 'must not be negative'],
])('%s=%s is refused: it %s', (name, value, reason) => {
  expect(() => loadSettings({ [name]: value })).toThrow(`Bad setting ${name}: ${reason}`);
});

it('allows no margin at all', () => {
  expect(loadSettings({ STALE_MARGIN_S: '0' }).STALE_MARGIN_S).toBe(0);
});
