import { readFileSync } from 'node:fs';
import { modelSettingsSchema } from './model-settings.ts';
import { settingsSchema } from './settings-schema.ts';
import { loadSettings } from './settings.ts';

const page = readFileSync('docs/settings.md', 'utf8');
const example = readFileSync('.env.example', 'utf8');

/** Each setting's name, with its default where that is a plain value. */
const listed = (text: string, line: RegExp) =>
  [...text.matchAll(line)].map(([, name, value = '']) => [name, value]).sort();

const DEPEND_ON_THE_MACHINE = ['SPOOL_DIR', 'WORKER_CONCURRENCY'];
const defaults = settingsSchema.parse({});
const expected = Object.keys(settingsSchema.shape)
  .map((name) => {
    const isPlain =
      ['string', 'number'].includes(typeof defaults[name]) && !DEPEND_ON_THE_MACHINE.includes(name);
    return [name, isPlain ? String(defaults[name]) : ''];
  })
  .sort();

test('the settings page and .env.example list every setting with its default', () => {
  expect(listed(page, /^\| `([A-Z\d_]+)` +\| (?:`(\S+)` +\|)?/gm)).toEqual(expected);
  expect(listed(example, /^# ([A-Z\d_]+)=(.*)$/gm)).toEqual(expected);
});

test("the page lists a model's fields, and both examples of MODELS load", () => {
  const fields = [...page.matchAll(/^\| `([a-z]\w+)` /gm)].map(([, name]) => name);
  expect(fields).toEqual(Object.keys(modelSettingsSchema.shape));
  for (const text of [page, example])
    expect(loadSettings({ MODELS: /'(\{.*\})'/.exec(text)[1] }).DEFAULT_MODEL).toBe('local');
});
