import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = ['Chromium', 'Google Chrome'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  const found =
    process.env.CHROMIUM_PATH ?? [...onPath, ...MAC_APPS, chromium.executablePath()].find(existsSync);
  if (found) return found;
  throw new Error(
    "The page's tests need Chromium, which conda-forge does not have. Install it (`apt-get install chromium`, " +
      'or `npx playwright-core install chromium`), or set CHROMIUM_PATH.',
  );
}

const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });

/** A Chromium for this file's tests. A test fails if one of its pages throws, or goes against its CSP. */
export function useBrowser() {
  let browser: Browser;
  let faults: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });

  return async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(45_000);
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on(
      'console',
      (line) => line.text().includes('Content Security Policy') && faults.push(line.text()),
    );
    return context.newPage();
  };
}

/** All that axe finds, of any impact. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
